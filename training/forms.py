"""Build the tables of word forms from lemminflect's dictionary, and the table of British spellings."""

import re
from collections.abc import Iterator

import lemminflect

from metaphrase.text.forms import INFLECTION_COLUMNS, INFLECTIONS, LEMMA_COLUMNS, LEMMAS
from metaphrase.text.spelling import SPELLINGS

# Each American spelling, with what British writers put in its place. A pair counts if the dictionary has both words.
_RESPELLINGS = (
    (r"(?<=\w{3})(?<!pr)(?<!se)([iy])z(?=e|ing|ation|abl)", r"\1s"),
    (r"^((?:dis|un|mis)?(?:arm|behavi|cand|clam|col|demean|endeav|fav|ferv|flav|harb|hon|hum|lab|neighb|od|rig|rum|sav|"
     r"savi|splend|tum|val|vap|vig))or(?!ous|ary|ator|ific)", r"\1our"),
    (r"^(cent|theat|fib|somb|meag|lust|lacklust|calib|spect)er(?=s?$)", r"\1re"),
    (r"^(def|off|pret)ens(?=es?$|eless)", r"\1enc"),
    (r"^(cancel|travel|label|model|fuel|signal|quarrel|marvel|rival|level|channel|counsel|total|equal)(?=ed|ing|er|ous|or)",
     r"\1l"),
    (r"^skeptic", "sceptic"),
    (r"^skillful", "skilful"),
    (r"^fulfill(?=s?$|ment)", "fulfil"),
    (r"^gray$", "grey"),
    (r"^cozy", "cosy"),
    (r"^maneuver(?=s?$)", "manoeuvre"),
    (r"^program(?=s?$)", "programme"),
)  # fmt: skip
# These have an "s" in America too, whatever the dictionary lists beside them.
_ALWAYS_S = re.compile(
    r"advertis|advis|appris|chastis|circumcis|compris|compromis|demis|despis|devis|disguis|enterpris|excis|exercis|"
    r"expertis|franchis|improvis|incis|merchandis|premis|promis|revis|supervis|surmis|surpris|televis|lyses$"
)
# Where the dictionary's first form is not the one that people write.
_USUAL = {"persons": "people", "quitted": "quit"}


def _form(lemma: str, tag: str, american: dict[str, str]) -> str:
    """The usual form, in American spelling unless the lemma is British."""
    form = next(iter(lemminflect.getInflection(lemma, tag, inflect_oov=False)), "")
    return _USUAL.get(form, form if lemma in american else american.get(form, form))


def _spellings(words: set[str]) -> Iterator[tuple[str, str]]:
    for word in sorted(words):
        for pattern, replacement in _RESPELLINGS:
            if (
                (british := re.sub(pattern, replacement, word)) != word
                and british in words
                and not _ALWAYS_S.search(british)
            ):
                yield word, british
                break


def main() -> None:
    words = {word for word in lemminflect.Lemmatizer()._getLemmaDict() if word.islower()}
    lemmas = {word for word in lemminflect.Inflections()._getInflDict() if word.islower()}
    pairs = list(_spellings(words))
    SPELLINGS.parent.mkdir(exist_ok=True)
    SPELLINGS.write_text("".join(f"{one}\t{other}\n" for one, other in [("american", "british"), *pairs]))
    LEMMAS.write(
        [word, *(",".join(lemminflect.getLemma(word, pos, lemmatize_oov=False)) for pos in LEMMA_COLUMNS)]
        for word in words
    )
    american = {other: one for one, other in pairs}
    INFLECTIONS.write([lemma, *(_form(lemma, tag, american) for tag in INFLECTION_COLUMNS)] for lemma in lemmas)


if __name__ == "__main__":
    main()
