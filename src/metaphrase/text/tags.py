"""The network's label sets: Penn tags and spaCy's English dependency relations; and the closed classes of words."""

TAGS = """
$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS
RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB XX ``
""".split()  # noqa: SIM905

RELATIONS = """
ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj csubjpass dative dep det
dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod oprd parataxis pcomp pobj poss preconj predet prep prt
punct quantmod relcl xcomp
""".split()  # noqa: SIM905

_TAGS_OF_POS = {
    "ADJ": "AFX JJ JJR JJS",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS TO",
    "PRON": "EX PRP PRP$ WDT WP WP$",
    "PROPN": "NNP NNPS",
    "PUNCT": "'' , -LRB- -RRB- . : HYPH NFP ``",
    "SYM": "$ SYM",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "X": "ADD FW LS XX",
}
POS_OF_TAG = {tag: pos for pos, tags in _TAGS_OF_POS.items() for tag in tags.split()}
CONTENT_POS = frozenset({"ADJ", "ADV", "NOUN", "PROPN", "VERB"})

ARTICLES = frozenset({"a", "an", "the"})
# The slots of the lexicon's patterns and wordings.
POSSESSIVES = frozenset({"one's", "someone's"})
OBJECTS = frozenset({"someone", "something"})
SLOTS = POSSESSIVES | OBJECTS | {"oneself"}
PARTICLES = frozenset(
    "about across ahead along apart around aside away back by down forth forward in off on out over round through "  # noqa: SIM905
    "together under up".split()
)
PREPOSITIONS = PARTICLES | frozenset(
    "above after against as at before behind below beneath between beyond for from into like of onto past to toward "  # noqa: SIM905
    "towards upon with within without".split()
)
