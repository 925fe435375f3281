"""Label the examples with the teacher's metaphor and novelty scores."""

from concurrent.futures import ThreadPoolExecutor

import click
import numpy as np

from metaphrase.model.folder import Model
from metaphrase.model.network import Network, figurative_outputs, figurative_scores
from metaphrase.text.segments import Segment
from training import examples, large
from training.data.paths import CACHE
from training.examples import Example


@click.command(help=__doc__)
@click.option("--threads", default=2)
def main(threads: int) -> None:
    folder = CACHE / "large"
    model = Model.open(folder) if folder.exists() else large.build(folder)
    network, head = Network(model), model.head()

    def label(part: list[Example]) -> list[Example]:
        results = network.run([Segment(example["words"], example["starts"]) for example in part])
        ends = np.cumsum([len(example["words"]) for example in part])[:-1]
        outputs = np.split(figurative_outputs(results["features"], head), ends, axis=1)
        rounded = (np.round(figurative_scores(each), 4).tolist() for each in outputs)
        return [{"teacher_metaphor": scores, "teacher_novelty": novelty} for scores, novelty in rounded]

    def scores(shard: list[Example]) -> list[Example]:
        with ThreadPoolExecutor(threads) as pool:
            dealt = list(pool.map(label, (shard[first::threads] for first in range(threads))))
        return [dealt[index % threads][index // threads] for index in range(len(shard))]

    examples.label("teacher", ["vua-held-out", "vua-train", "text-*"], scores)


if __name__ == "__main__":
    main()
