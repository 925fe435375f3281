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
        return [len(arrays) for arrays in shipped.run([item.segment for item in unread])]

    documents = {name: list(map(split, texts)) for name, texts in sets.items()}
    return _timed(lambda given: batching.run(given, work, threads), map(split, WARM_UP), documents)


def shares(threads: int, sets: Sets) -> dict[str, float]:
    """The shares of the time that ONNX Runtime and the idiom step take. On several threads they would overlap."""
    from metaphrase.idioms import Idioms
    from onnxruntime import InferenceSession

    spent: dict[str, float] = {}

    def clocked(part: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            start = perf_counter()
            result = function(*arguments)
            spent[part] += perf_counter() - start
            return result

        return call

    analyzer = metaphrase.load(threads=threads)
    results: dict[str, float] = {}
    deque(analyzer.analyze_many(WARM_UP), 0)
    InferenceSession.run = clocked("network", InferenceSession.run)
    Idioms.find = clocked("idioms", Idioms.find)  # type: ignore[method-assign]
    for name, texts in sets.items():
        spent.update(network=0, idioms=0)
        [total] = _timed(analyzer.analyze_many, [], {name: texts}).values()
        results |= {f"{name} {part}": time / total for part, time in spent.items()}
    return results


if __name__ == "__main__":
    sys.modules["torch"] = None  # type: ignore[assignment]
    task, count, *paths = sys.argv[1:]
    read = {
        Path(path).stem: [json.loads(line)["text"] for line in Path(path).read_text().splitlines()] for path in paths
    }
    tasks = {function.__name__: function for function in (api, component, network, shares)}
    print(json.dumps(tasks[task](int(count), read)))
