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
            [probe] = self._run([Window([0, tokenizer.get_vocab_size() - 1, 0], [0, 1, 0], 0, range(1))])
        except Exception as error:  # neither library has a narrower base class
            raise ModelError(f"{model.folder}: the model cannot be loaded: {' '.join(str(error).split())}") from error
        if "features" not in probe or probe["features"].shape != (1, model.head().shape[1] - 1):
            raise ModelError(f"{model.folder}: the model is damaged: {HEAD} does not fit the network's features")

    def run(self, segments: Sequence[Segment]) -> list[Arrays]:
        """The graph's outputs for each sentence's words. `heads` holds word indices, and -1 for a root."""
        sentences = [self._pieces.windows(segment.words, segment.starts) for segment in segments]
        windows = [window for sentence in sentences for window in sentence]
        by_length = defaultdict(list)
        for index, window in enumerate(windows):
            by_length[len(window.ids)].append(index)
        results: dict[int, Arrays] = {}
        for length, indices in by_length.items():
            size = BATCH_PIECES // length
            for start in range(0, len(indices), size):
                batch = indices[start : start + size]
                results.update(zip(batch, self._run([windows[index] for index in batch]), strict=True))
        ordered = (results[index] for index in range(len(windows)))
        return [_joined([next(ordered) for _ in sentence]) for sentence in sentences]

    def _run(self, windows: list[Window]) -> list[Arrays]:
        ids = np.array([window.ids for window in windows], np.int64)
        shapes = np.array([window.shapes for window in windows], np.int64)
        outputs = dict(zip(self._outputs, self._session.run(None, {"ids": ids, "shapes": shapes}), strict=True))
        is_first = shapes > 0
        if "heads" in outputs:
            words = is_first.cumsum(1) + np.array([[window.offset - 1] for window in windows])
            words[:, 0] = -1
            outputs["heads"] = np.take_along_axis(words, outputs["heads"].reshape(ids.shape), 1).ravel()
        firsts = np.flatnonzero(is_first)
        outputs = {name: values[firsts] for name, values in outputs.items()}
        results, done = [], 0
        for window, count in zip(windows, is_first.sum(1).tolist(), strict=True):
            start = done + window.owned.start - window.offset
            results.append({name: values[start : start + len(window.owned)] for name, values in outputs.items()})
            done += count
        return results


def figurative_outputs(features: np.ndarray, head: np.ndarray) -> np.ndarray:
    """A row of the words' metaphor logits, and one of their novelty (Eq. 5)."""
    # einsum sums a row in the same order whatever the thread count; a BLAS product need not.
    return np.einsum("wf,hf->hw", features, head[:, :-1]) + head[:, -1:]


def figurative_scores(outputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each word's probability of being a metaphor, and its novelty."""
    return sigmoid(outputs[0]), outputs[1].clip(-1, 1)


def _joined(parts: list[Arrays]) -> Arrays:
    return parts[0] if len(parts) == 1 else {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
