"""Time one interface in a process of its own that cannot import PyTorch, as for users. `evaluation.speed` runs this.

Arguments: a task, a thread count, and JSON Lines files of texts. It prints the results as JSON.
"""

import json
import re
import statistics
import sys
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from time import perf_counter
from typing import Any

import metaphrase

WARM_UP = [
    "The tide turned, so the board pulled the plug.",
    "Critics shot down a plan that was riddled with holes.",
] * 8
SENTENCE = "The comedian convulsed the children."

Sets = dict[str, list[str]]


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def _timed(run: Callable[[Any], Iterable[object]], warm_up: Any, sets: dict[str, Any]) -> dict[str, float]:
    """Each set is seen once, so that no cache holds its sentences."""
    deque(run(warm_up), 0)
    return {name: seconds(lambda: deque(run(texts), 0)) for name, texts in sets.items()}  # noqa: B023


def _peak_megabytes() -> float:
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def api(threads: int, sets: Sets) -> dict[str, float]:
    analyzer = metaphrase.load(threads=threads)
    results = {"sentence": statistics.median(seconds(lambda: analyzer.analyze(SENTENCE)) for _ in range(51))}
    results["memory"] = _peak_megabytes()
    return results | _timed(analyzer.analyze_many, WARM_UP, sets) | {"peak memory": _peak_megabytes()}


def component(threads: int, sets: Sets) -> dict[str, float]:
    import spacy

    from metaphrase import spacy_component  # noqa: F401

    # Other plug-ins may need PyTorch; a user's environment has none of them.
    spacy.util.registry._entry_point_factories.entry_points = False
    nlp = spacy.blank("en")
    nlp.add_pipe("metaphrase", config={"threads": threads})
    return _timed(nlp.pipe, WARM_UP, sets)


def network(threads: int, sets: Sets) -> dict[str, float]:
    """From segmented sentences to arrays, subword pieces included, as the taggers that it is compared with."""
    from metaphrase.model import batching
    from metaphrase.model.folder import Model
    from metaphrase.model.network import Network
    from metaphrase.model.reader import Unread, split

    shipped = Network(Model.open())

    def work(unread: list[Unread]) -> list[int]:
        shipped.run([item.segment for item in unread])
        return [0] * len(unread)

    documents = {name: list(map(split, texts)) for name, texts in sets.items()}
    return _timed(lambda given: batching.run(given, work, threads), map(split, WARM_UP), documents)


def shares(threads: int, sets: Sets) -> dict[str, float]:
    """The share of the time that ONNX Runtime takes. On several threads its runs would overlap."""
    from metaphrase.model.runtime import onnxruntime

    run, spent = onnxruntime.InferenceSession.run, []

    def clocked(*arguments: Any) -> Any:
        start = perf_counter()
        result = run(*arguments)
        spent.append(perf_counter() - start)
        return result

    analyzer = metaphrase.load(threads=threads)
    results: dict[str, float] = {}
    deque(analyzer.analyze_many(WARM_UP), 0)
    onnxruntime.InferenceSession.run = clocked
    for name, texts in sets.items():
        spent.clear()
        [total] = _timed(analyzer.analyze_many, [], {name: texts}).values()
        results |= {name: total, f"{name} network": sum(spent) / total}
    return results


def rewriting(threads: int, sets: Sets) -> dict[str, float]:
    return _timed(metaphrase.load(threads=threads).rewrite_many, WARM_UP, sets)


if __name__ == "__main__":
    sys.modules["torch"] = None  # type: ignore[assignment]
    task, count, *paths = sys.argv[1:]
    read = {
        Path(path).stem: [json.loads(line)["text"] for line in Path(path).read_text().splitlines()] for path in paths
    }
    tasks = {function.__name__: function for function in (api, rewriting, component, network, shares)}
    print(json.dumps(tasks[task](int(count), read)))
