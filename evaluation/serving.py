"""What the HTTP API costs over the bare analyzer, on loopback: `python -m evaluation.serving`.

The clients run on the same machine as the server, so their own work counts against it.
"""

import json
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import median, quantiles

import click

import metaphrase
from metaphrase.analyzer import Analyzer
from training.data.corpus import paragraphs

CLIENTS = 16
SHORT = "Critics attacked the plan, so the board pulled the plug."


@contextmanager
def running_server() -> Iterator[int]:
    """The port of `metaphrase serve` in a process of its own."""
    command = [sys.executable, "-m", "metaphrase", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            line = server.stderr.readline() if server.stderr else ""
            if not (found := re.search(r"127\.0\.0\.1:(\d+)", line)):
                raise click.ClickException(f"the server did not start: {line}")
            yield int(found[1])
        finally:
            server.terminate()


def connect(port: int) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", port))


def ask(connection: HTTPConnection, text: str | None = None) -> bytes:
    """The answer to a text, or without one to /health."""
    if text is None:
        connection.request("GET", "/health")
    else:
        connection.request("POST", "/api/analyze", json.dumps({"text": text}).encode())
    return connection.getresponse().read()


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def under_load(port: int, texts: list[str]) -> tuple[float, dict[str, bytes], list[float]]:
    """The time that the clients take for the texts, their answers, and the times of /health meanwhile."""
    waiting, answers, health, done = iter(texts), {}, [], threading.Event()

    def client(_: int) -> None:
        with connect(port) as connection:
            for text in waiting:
                answers[text] = ask(connection, text)

    def probe() -> None:
        with connect(port) as connection:
            while not done.is_set():
                health.append(seconds(partial(ask, connection)))
                done.wait(0.05)

    with ThreadPoolExecutor(CLIENTS + 1) as pool:
        probing = pool.submit(probe)
        try:
            elapsed = seconds(lambda: list(pool.map(client, range(CLIENTS))))
        finally:
            done.set()
        probing.result()
    return elapsed, answers, health


def throughput(analyzer: Analyzer, port: int, texts: list[str], rounds: int) -> None:
    # This first pass on each side also fills the word caches.
    expected = {analysis.text: analysis.to_dict() | {"id": "1"} for analysis in analyzer.analyze_many(texts)}
    under_load(port, texts)
    bare, served, health, right = [], [], [], 0
    for _ in range(rounds):
        bare.append(seconds(lambda: sum(1 for _ in analyzer.analyze_many(texts))))
        elapsed, answers, probes = under_load(port, texts)
        served.append(elapsed)
        health += probes
        right += sum(json.loads(answers[text]) == expected[text] for text in texts)
    words = sum(int(record["words"]) for record in expected.values())
    print(f"| `analyze_many`, {len(texts)} paragraphs of {words:,} words | {words / median(bare):,.0f} words/s |")
    print(f"| The same from {CLIENTS} clients, one a request | {words / median(served):,.0f} words/s |")
    print(f"| Share of `analyze_many` | {median(bare) / median(served):.0%} |")
    print(f"| Answers equal to the analyzer's | {right} of {rounds * len(texts)} |")
    times = (median(health), quantiles(health, n=20, method="inclusive")[-1], max(health))
    print(f"| `/health` meanwhile: median, 95th percentile, worst | {', '.join(f'{1000 * t:.1f}' for t in times)} ms |")


def latency(analyzer: Analyzer, port: int, repeats: int) -> None:
    def on_new_connection() -> None:
        with connect(port) as connection:
            ask(connection, SHORT)

    with connect(port) as kept:
        ways = (partial(analyzer.analyze, SHORT), partial(ask, kept, SHORT), on_new_connection)
        times = [[seconds(way) for way in ways] for _ in range(repeats)]
    bare, reused, fresh = (1000 * median(column) for column in zip(*times, strict=True))
    print(f"| One short sentence, bare call | {bare:.1f} ms |")
    print(f"| Added by HTTP: kept connection, new connection | {reused - bare:.1f}, {fresh - bare:.1f} ms |")


@click.command()
@click.option("--paragraphs", "count", default=400, show_default=True)
@click.option("--rounds", default=3, show_default=True)
def main(count: int, rounds: int) -> None:
    """Print a Markdown table of medians."""
    texts = list(dict.fromkeys(paragraphs("speech-sotu", held_out=True)))
    texts = [text for text in texts if len(text.split()) >= 30][:count]
    analyzer = metaphrase.load()
    print(f"| Measure, {analyzer.options.threads} threads | Result |\n|---|---|")
    with running_server() as port:
        throughput(analyzer, port, texts, rounds)
        latency(analyzer, port, count // 2)


if __name__ == "__main__":
    main()
