"""Label the examples with the teacher's metaphor and novelty scores."""

from concurrent.futures import ThreadPoolExecutor

import click

from metaphrase.model import Model
from metaphrase.network import Network
from metaphrase.segment import Segment
from training import examples, large
from training.examples import Example
from training.paths import CACHE


@click.command(help=__doc__)
@click.option("--threads", default=2)
def main(threads: int) -> None:
    folder = CACHE / "large"
    network = Network(Model.open(folder) if folder.exists() else large.build(folder))

    def scores(shard: list[Example]) -> list[Example]:
        windows = [network.windows(Segment(example["words"], example["starts"])) for example in shard]
        order = sorted(range(len(shard)), key=lambda index: len(windows[index][0].ids))
        parts = [order[start : start + 100] for start in range(0, len(order), 100)]
        with ThreadPoolExecutor(threads) as pool:
            results = pool.map(lambda part: network.run([windows[index] for index in part]), parts)
            labels = {
                index: {
                    "teacher_metaphor": arrays["scores"].astype(float).round(4).tolist(),
                    "teacher_novelty": arrays["novelty"].astype(float).round(3).tolist(),
                }
                for part, result in zip(parts, results, strict=True)
                for index, arrays in zip(part, result, strict=True)
            }
        return [labels[index] for index in range(len(shard))]

    examples.label("teacher", ["vua-held-out", "vua-train", "text-*"], scores)


if __name__ == "__main__":
    main()
