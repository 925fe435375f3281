"""Model folders: a network, its tokenizer, the metaphor head and a manifest that vouches for them.

A folder holds data only, so loading one runs no code from it.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from metaphrase.errors import ModelError
from metaphrase.files.shipped import DATA

FORMAT = 1
SHIPPED = DATA / "model"
NETWORK, TOKENIZER, HEAD, MANIFEST = "network.onnx", "tokenizer.json", "head.npy", "manifest.json"


@dataclass(frozen=True)
class Model:
    folder: Path
    name: str
    threshold: float
    shipped_share: float
    """How much of each score comes from the shipped network, which runs anyway. Two networks err less than one."""
    hashes: dict[str, str] = field(hash=False)
    manifest: dict[str, Any] = field(hash=False)

    @classmethod
    def open(cls, folder: Path = SHIPPED) -> "Model":
        """Read a folder's manifest and check each file against it."""
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] > FORMAT:
                raise ModelError(f"{folder}: model format {manifest['format']} needs a newer version of metaphrase")
            hashes = _hashes(folder)
            for name, digest in hashes.items():
                if manifest["sha256"][name] != digest:
                    raise ModelError(f"{folder}: the model is damaged: {name} does not match its hash in {MANIFEST}")
            if not 0 < manifest["threshold"] <= 1:
                raise ModelError(f"{folder}: the model is damaged: its threshold is not a probability")
            if not 0 <= (share := manifest.get("shipped_share", 0)) <= 1:
                raise ModelError(f"{folder}: the model is damaged: its shipped_share is not from 0 to 1")
            return cls(folder, str(manifest["name"]), float(manifest["threshold"]), float(share), hashes, manifest)
        except OSError as error:
            raise ModelError(f"{folder} is not a whole model folder: {error.filename}: {error.strerror}") from error
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise ModelError(f"{folder}: the model is damaged: {MANIFEST} is not a manifest ({error!r})") from error

    @cached_property
    def id(self) -> str:
        """The name and hash that records carry. The hash covers every file that shapes a result."""
        parts = [*self.hashes.values(), _hash_of_tables(), str(self.threshold), str(self.shipped_share)]
        return f"{self.name}@{hashlib.sha256(' '.join(parts).encode()).hexdigest()[:12]}"

    def head(self) -> np.ndarray:
        """Rows for the metaphor logit and the novelty; the last column is the bias."""
        try:
            with (self.folder / HEAD).open("rb") as file:
                head = np.asarray_chkfinite(np.lib.format.read_array(file).astype(np.float32))
        except (ValueError, TypeError) as error:
            raise ModelError(f"{self.folder}: the model is damaged: {HEAD} is not an array of numbers") from error
        if head.ndim != 2 or len(head) != 2:
            raise ModelError(f"{self.folder}: the model is damaged: {HEAD} must have two rows")
        return head

    def fitted(self, path: Path) -> dict[str, np.ndarray]:
        """The arrays of a small head that was fitted on this network's vectors."""
        with np.load(path) as file:
            arrays = dict(file)
        if str(arrays.pop("network")) != self.hashes[NETWORK]:
            raise ModelError(f"{path.name} was fitted on another network; run `python -m training.heads`")
        return arrays

    def save_fitted(self, path: Path, **arrays: Any) -> None:
        np.savez(path, network=self.hashes[NETWORK], **arrays)


def packed_lines(lines: Iterable[str]) -> np.ndarray:
    """Strings as one array of bytes, which is far smaller and quicker to load than an array of strings."""
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpacked_lines(packed: np.ndarray) -> list[str]:
    return packed.tobytes().decode().split("\n")


def seal(folder: Path, head: np.ndarray, **details: Any) -> Model:
    """Finish a folder that holds a network and a tokenizer. `details` has at least a name and a threshold."""
    np.save(folder / HEAD, head.astype(np.float32))
    manifest = details | {"format": FORMAT, "sha256": _hashes(folder)}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
    return Model.open(folder)


def _hashes(folder: Path) -> dict[str, str]:
    return {name: _hash(folder / name) for name in (NETWORK, TOKENIZER, HEAD)}


@cache
def _hash_of_tables() -> str:
    """Of the lexicon, tables and heads that every model is used with. Each head names the shipped network."""
    paths = (path for path in DATA.rglob("*.*") if path.suffix != ".md" and path.name not in (NETWORK, MANIFEST))
    return " ".join(sorted(map(_hash, paths)))


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
