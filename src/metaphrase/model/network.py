"""Run a model's ONNX graph on sentences, and get arrays with one row for each word."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from metaphrase.errors import ModelError
from metaphrase.model.folder import HEAD, NETWORK, TOKENIZER, Model
from metaphrase.model.pieces import Pieces, Window
from metaphrase.model.runtime import onnxruntime
from metaphrase.model.scoring import sigmoid
from metaphrase.text.segments import Segment

BATCH_PIECES = 512

Arrays = dict[str, np.ndarray]


class Network:
    """A sentence's arrays do not depend on its batch mates, to the last bit.

    The graph's int8 scales are fixed, a batch holds windows of one length and so no padding, and a run uses only the
    caller's thread. Callers get parallelism from threads of their own, which also leaves no pool for a fork to break.
    """

    def __init__(self, model: Model) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # a pattern is kept for each input shape, and there are thousands
        options.log_severity_level = 4
        try:
            path = model.folder / NETWORK
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
            self._outputs = [output.name for output in self._session.get_outputs()]
            tokenizer = Tokenizer.from_file(str(model.folder / TOKENIZER))
            self._pieces = Pieces(tokenizer)
            # A graph that does not fit its tokenizer fails here, on the last piece, and not in the middle of a corpus.
            self._probe, _, _ = self._run([Window([0, tokenizer.get_vocab_size() - 1, 0], [0, 1, 0], 0, range(1))], [0])
        except Exception as error:  # neither library has a narrower base class
            raise ModelError(f"{model.folder}: the model cannot be loaded: {' '.join(str(error).split())}") from error
        if "features" not in self._probe or self._probe["features"].shape != (3, model.head().shape[1] - 1):
            raise ModelError(f"{model.folder}: the model is damaged: {HEAD} does not fit the network's features")

    def run(self, segments: Sequence[Segment]) -> Arrays:
        """The graph's outputs, with a row for each word of each sentence in turn.

        `heads` holds each word's head as an index into its sentence, and -1 for a root.
        """
        by_length: dict[int, list[tuple[Window, int]]] = defaultdict(list)
        words = 0
        for segment in segments:
            for window in self._pieces.windows(segment.words, segment.starts):
                by_length[len(window.ids)].append((window, words))
            words += len(segment.words)
        results = {name: np.empty((words, *like.shape[1:]), like.dtype) for name, like in self._probe.items()}
        for length, placed in by_length.items():
            size = BATCH_PIECES // length
            for start in range(0, len(placed), size):
                windows, firsts = zip(*placed[start : start + size], strict=True)
                outputs, pieces, rows = self._run(windows, firsts)
                for name, values in outputs.items():
                    results[name][rows] = values[pieces]
        return results

    def _run(self, windows: Sequence[Window], firsts: Sequence[int]) -> tuple[Arrays, np.ndarray, np.ndarray]:
        """The outputs for each piece, the first pieces of the words that the windows own, and those words' rows."""
        ids = np.array([window.ids for window in windows], np.int64)
        shapes = np.array([window.shapes for window in windows], np.int64)
        outputs = dict(zip(self._outputs, self._session.run(None, {"ids": ids, "shapes": shapes}), strict=True))
        bounds = np.array([(each.offset - 1, each.owned.start, each.owned.stop) for each in windows])
        is_first = shapes > 0
        words = is_first.cumsum(1) + bounds[:, :1]
        pieces = np.flatnonzero(is_first & (words >= bounds[:, 1:2]) & (words < bounds[:, 2:]))
        rows = (words + np.array(firsts)[:, None]).ravel()[pieces]
        if "heads" in outputs:
            words[:, 0] = -1
            outputs["heads"] = words.ravel()[outputs["heads"] + np.arange(ids.size) // ids.shape[1] * ids.shape[1]]
        return outputs, pieces, rows


def figurative_outputs(features: np.ndarray, head: np.ndarray) -> np.ndarray:
    """A row of the words' metaphor logits, and one of their novelty (Eq. 5)."""
    # einsum sums a row in the same order whatever the thread count; a BLAS product need not.
    return np.einsum("wf,hf->hw", features, head[:, :-1]) + head[:, -1:]


def figurative_scores(outputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word's probability of being a metaphor, and its novelty."""
    return sigmoid(outputs[0]), outputs[1].clip(-1, 1)
