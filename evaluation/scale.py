"""How `metaphrase analyze` scales: with the input, against the bare API, and with a second worker.

    python -m evaluation.scale [--words 2000000]

Every run is a process of its own, with one thread a worker, timed from start to exit. Run it on an idle machine with
at least two cores. The texts are the paragraphs of examples/speech.txt, repeated.
"""

import argparse
import csv
import filecmp
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

SPEECH = Path(__file__).parents[1] / "examples" / "speech.txt"
FORMATS = ("csv", "parquet", "xlsx", "conllu")
BARE_API = """
import json, sys, metaphrase
texts = [json.loads(line)["text"] for line in open(sys.argv[1], encoding="utf-8")]
for analysis in metaphrase.load(threads=1).analyze_many(texts):
    pass
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """Peak resident memory of the largest process."""


def write_corpus(stem: Path, words: int) -> Path:
    """The same rows as JSON Lines and as CSV."""
    paragraphs = cycle(filter(None, (" ".join(part.split()) for part in SPEECH.read_text("utf-8").split("\n\n"))))
    path = stem.with_suffix(".jsonl")
    with path.open("w", encoding="utf-8") as lines, stem.with_suffix(".csv").open("w", encoding="utf-8") as table:
        rows = csv.writer(table, lineterminator="\n")
        rows.writerow(["code", "text"])
        while words > 0:
            code, text = f"{words:09}", next(paragraphs)
            lines.write(json.dumps({"code": code, "text": text}) + "\n")
            rows.writerow([code, text])
            words -= len(text.split())
    return path


def measure(*arguments: object) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {arguments}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def analyze(source: Path, out: Path, *options: str) -> Cost:
    return measure("-m", "metaphrase", "analyze", source, "-o", out, "--threads", "1", *options)


def report(name: str, words: int, cost: Cost, verdict: str = "") -> None:
    figures = f"{words:,} | {cost.seconds:.1f} | {words / cost.seconds:,.0f} | {cost.megabytes:.0f}"
    print(f"| {name} | {figures} | {verdict} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--words", type=int, default=2_000_000, help="of the large input; the small one has a tenth")
    parser.add_argument("--formats", nargs="*", default=FORMATS, choices=FORMATS, help="to time beside JSON Lines")
    arguments = parser.parse_args()
    words = arguments.words
    few = words // 10
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small, large = write_corpus(folder / "small", few), write_corpus(folder / "large", words)
        measure("-m", "metaphrase", "analyze", "-t", "Prices soared.", "-o", folder / "warm.jsonl")  # fills the caches
        print("| Run | Words | Seconds | Words/s | Peak MB | Ratio |\n|---|---|---|---|---|---|")
        bare = measure("-c", BARE_API, small)
        report("Bare API", few, bare)
        costs = {}
        for kind in ("jsonl", *arguments.formats):
            source = small.with_suffix(".csv") if kind == "csv" else small
            costs[kind] = cost = analyze(source, folder / f"out.{kind}")
            verdict = f"{cost.seconds / bare.seconds - 1:+.1%} over the bare API (at most 15%)"
            report(f"{source.suffix[1:]} to {kind}", few, cost, verdict)
        base = analyze(small, folder / "base.jsonl", "--workers", "2")
        report("Two workers", few, base)
        if not filecmp.cmp(folder / "out.jsonl", folder / "base.jsonl", shallow=False):
            sys.exit("two workers wrote other records than one process")
        two = analyze(large, folder / "two.jsonl", "--workers", "2")
        slower, larger = two.seconds / base.seconds, two.megabytes / base.megabytes
        faster = 10 * costs["jsonl"].seconds / two.seconds
        verdict = f"{slower:.2f}x the time (at most 11), {larger:.2f}x the memory (1.2), {faster:.2f}x one's rate (1.7)"
        report("Two workers", words, two, verdict)
        hours, size = 1e9 / words * two.seconds * 2 / 3600, (folder / "two.jsonl").stat().st_size / words
        print(f"\nA billion words: {hours:.0f} core-hours on workers, and {size:.0f} GB of JSON Lines.")


if __name__ == "__main__":
    main()
