"""Speed and memory beside the baselines, in one run with the same threads. Run it on an idle Linux machine."""

import json
import os
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import click
import torch

import metaphrase
from evaluation import hub, taggers
from evaluation.common import evaluation_only, percent, print_table, sentences_of, split_option
from evaluation.recipe import Recipe, flagged
from evaluation.stopwatch import SENTENCE, WARM_UP, Sets, seconds
from metaphrase.findings import is_word
from metaphrase.options import Options
from metaphrase.text.words import tokenize
from training.data import corpus
from training.data.paths import ROOT

T = TypeVar("T")

NOVEL_WORDS, PARAGRAPH_WORDS = 50_000, 20_000
TAGGER_WORDS, RECIPE_WORDS = 4_000, 250
"""About how many words of each set the slow systems get."""
COMMAND = ("-c", "import sys; sys.modules['torch'] = None; from metaphrase.cli import main; main()")

Rates = dict[str, float]
"""Words a second, by set."""


def count_words(texts: Iterable[str]) -> int:
    """As the records count them."""
    return sum(bool(is_word(word)) for text in texts for word in tokenize(text)[0])


def read_sets(split: str, limit: int | None) -> Sets:
    def opening(name: str, words: int) -> list[str]:
        paragraphs = corpus.paragraphs(name, held_out=split == "test")[:limit]
        before = accumulate((len(text.split()) for text in paragraphs), initial=0)
        return [text for text, done in zip(paragraphs, before, strict=False) if done < words]

    headlines = dict.fromkeys(row["text"] for row in evaluation_only("sentiment/semeval2017_headlines", split))
    return {
        "Headlines": list(headlines)[:limit],
        "Paragraphs": opening("news-wikinews", PARAGRAPH_WORDS),
        "Novel": ["\n\n".join(opening("fiction-eltec", NOVEL_WORDS))],
    }


def processor() -> str:
    info = Path("/proc/cpuinfo").read_text()
    name = next(iter(re.findall(r"model name\s*: (.*)", info)), os.uname().machine)
    return f"{name} ({'with' if 'avx512_vnni' in info else 'without'} AVX-512 VNNI)"


def _python(*arguments: object) -> str:
    # BLAS threads as the command sets them; the analyzer's own threads do the work.
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1", "ORT_DISABLE_TELEMETRY": "1"}
    line = [sys.executable, *map(str, arguments)]
    return subprocess.run(line, check=True, cwd=ROOT, env=settings, stdout=subprocess.PIPE, encoding="utf-8").stdout


def _spread(items: Sequence[T], count: float) -> list[T]:
    """Items at even steps. From a list sorted by length, they have about its mix of lengths."""
    steps = max(1, min(len(items), round(count)))
    return [items[int((step + 0.5) * len(items) / steps)] for step in range(steps)]


def _time_tagger(tag: taggers.Tagger, sentences: Sets, words: dict[str, int]) -> tuple[Rates, int]:
    """Whole batches of the whole set are sampled, so that there is no more padding than in a full run."""
    tag(WARM_UP)
    rates, total = {}, 0
    for name, found in sentences.items():
        batches = hub.length_sorted(found, len)
        chosen = _spread(batches, len(batches) * TAGGER_WORDS / words[name])
        total += (done := sum(map(count_words, chosen)))
        rates[name] = done / sum(seconds(partial(tag, batch)) for batch in chosen)
    return rates, total


def _time_recipe(sentences: Sets, words: dict[str, int], limit: int | None) -> tuple[Rates, int]:
    analyzer, recipe = metaphrase.load(), Recipe()
    recipe.as_written(WARM_UP[0], flagged(analyzer, WARM_UP[:1])[0][:1])
    rates, total = {}, 0
    for name, found in sentences.items():
        chosen = _spread(sorted(found, key=len), min(len(found) * RECIPE_WORDS / words[name], limit or len(found)))
        total += (done := count_words(chosen))
        jobs = zip(chosen, flagged(analyzer, chosen), strict=True)
        rates[name] = done / sum(seconds(partial(recipe.as_written, *job)) for job in jobs)
    return rates, total


def _time_ours(sets: Sets, words: dict[str, int], threads: int) -> dict[str, Rates]:
    """Print the tables of the interfaces, and return the rates that are compared with the baselines."""

    def command(*arguments: object) -> Callable[[], str]:
        return partial(_python, *COMMAND, *arguments)

    analyze = partial(command, "analyze", "--format", "jsonl", "--threads", threads)
    with TemporaryDirectory() as folder:
        files = {name: Path(folder, f"{name}.jsonl") for name in sets}
        for name, path in files.items():
            path.write_text("".join(json.dumps({"text": text}) + "\n" for text in sets[name]))
        api, rewriting, network, component, shares = (
            json.loads(_python("-m", "evaluation.stopwatch", task, count, *files.values()))
            for task, count in (
                ("api", threads),
                ("rewriting", threads),
                ("network", threads),
                ("component", threads),
                ("shares", 1),
            )
        )
        whole_command = {name: seconds(analyze(path)) for name, path in files.items()}
    runs = (
        analyze("-t", SENTENCE),
        command("rewrite", "-t", SENTENCE),
        command("--help"),
        partial(_python, "-c", "import onnxruntime"),
    )
    first, rewrite, usage, bare = (statistics.median(map(seconds, [run] * 7)) for run in runs)

    def rates(times: dict[str, float]) -> Rates:
        return {name: count / times[name] for name, count in words.items()}

    interfaces = {
        "`analyze_many`": rates(api),
        "`analyze_many`, on one thread": rates(shares),
        "`rewrite_many`": rates(rewriting),
        "spaCy's `nlp.pipe`": rates(component),
        "The command, start-up included": rates(whole_command),
    }
    lines = [[name, *(f"{rate:,.0f}" for rate in found.values())] for name, found in interfaces.items()]
    print_table("Words a second, by interface", ("", *sets), lines)
    print_table(
        "Share of the time, on one thread",
        ("", *sets),
        [
            ["Outside ONNX Runtime", *(percent(1 - shares[f"{name} network"]) for name in sets)],
        ],
    )
    print_table(
        "Waiting and memory",
        ("", "Measured"),
        [
            ["`analyze` on one sentence, start to exit", f"{first:.2f} s"],
            ["`rewrite` on one sentence", f"{rewrite:.2f} s"],
            ["That, against importing ONNX Runtime alone", f"{rewrite / bare:.1f}x"],
            ["`--help`", f"{usage:.2f} s"],
            ["One short sentence, repeated", f"{1000 * api['sentence']:.1f} ms"],
            ["Peak resident memory, after one sentence", f"{api['memory']:.0f} MB"],
            ["After all three sets", f"{api['peak memory']:.0f} MB"],
        ],
    )
    return {"Whole analysis": rates(api), "Network alone": rates(network)}


@click.command(help=__doc__)
@split_option
@click.option("--limit", type=click.IntRange(1), help="Use only this many headlines or paragraphs of each set.")
@click.option("--threads", default=Options().threads, show_default=True)
@click.option("--baselines/--no-baselines", default=True)
@click.option("--recipe", is_flag=True, help="Time the paper's recipe too.")
def main(split: str, limit: int | None, threads: int, baselines: bool, recipe: bool) -> None:
    sets = read_sets(split, limit)
    words = {name: count_words(texts) for name, texts in sets.items()}
    sizes = "; ".join(f"{name}: {count:,}" for name, count in words.items())
    print(f"{processor()}, threads: {threads}. Words: {sizes}. The novel is one document.\n")
    ours = _time_ours(sets, words, threads)
    lines = [
        [name, f"{sum(words.values()):,}", *(f"{rate:,.0f}" for rate in found.values())] for name, found in ours.items()
    ]
    ratios = []
    if baselines:
        torch.set_num_threads(threads)
        sentences = {name: list(sentences_of(texts)) for name, texts in sets.items()}
        for name, (rates, total) in {
            "RoBERTa-base tagger, PyTorch fp32": _time_tagger(taggers.pytorch(), sentences, words),
            "RoBERTa-base tagger, ONNX int8": _time_tagger(taggers.onnx_int8(threads), sentences, words),
            **({"The paper's recipe": _time_recipe(sentences, words, limit)} if recipe else {}),
        }.items():
            lines.append([name, f"{total:,}", *(f"{rate:,.0f}" for rate in rates.values())])
            ratios += [
                [part, name, *(f"{found[each] / rates[each]:.1f}x" for each in sets)] for part, found in ours.items()
            ]
    print_table("Words a second; the baselines get a sample of the same sentences", ("", "Words timed", *sets), lines)
    if ratios:
        print_table("How many times as fast", ("", "Against", *sets), ratios)


if __name__ == "__main__":
    main()
