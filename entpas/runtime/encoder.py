"""The transformer of an exported model: its subwords, and the weights that the model's file leaves to the hub.

A model that tuned its encoder through adapters holds only those. They are added to the hub's matrices as it loads. The
table of embeddings stays mapped from its file, so only the rows that a text uses take up memory.
"""

import io
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from entpas.runtime.batching import pad
from entpas.runtime.hub import TOKENIZER, WEIGHTS, find_encoder
from entpas.runtime.model_file import ENCODER_WEIGHTS
from entpas.runtime.network import Words
from entpas.runtime.rounding_cache import Weights, cached
from entpas.runtime.subwords import CUTTERS

EMBEDDINGS = "encoder.embeddings"
"""The input of the graph that takes the table."""
_LARGEST_WEIGHT = 63  # with one bit more, the sums of a processor with no VNNI instructions would overflow
_TYPES = {"F32": np.float32, "F16": np.float16}


class Encoder:
    def __init__(self, manifest: Mapping[str, Any], parts: Mapping[str, bytes]) -> None:
        self._indexer, self._hub = manifest["indexer"], manifest["hub"]
        self._tables: dict[str, np.ndarray] = {}
        if self._hub:
            folder = find_encoder(self._hub["name"], self._hub["revision"], self._hub["checksum"])
            self._fixed, self._trained = map_safetensors(folder / WEIGHTS), parts[ENCODER_WEIGHTS]
            self._tables[EMBEDDINGS] = np.asarray(self._fixed[self._hub["embeddings"]], dtype=np.float32)
        tokenizer = parts[TOKENIZER] if TOKENIZER in parts else (folder / TOKENIZER).read_bytes()
        self._subwords = CUTTERS[manifest["cutter"]](tokenizer.decode("utf-8"), **manifest["settings"])

    def index(self, words: Words) -> dict[str, np.ndarray]:
        """The inputs of the graph that the encoder reads."""
        examples = [self._subwords([word.text for word in example]) for example in words]
        inputs = {f"{self._indexer}.{key}": pad([np.array(cut[key]) for cut in examples]) for key in examples[0]}
        return inputs | self._tables

    def weights(self) -> Weights:
        """The initializers that the graph lacks, by name."""
        if not self._hub:
            return []
        with np.load(io.BytesIO(self._trained), allow_pickle=False) as trained:
            is_rounded = any(name.endswith(".smoothing") for name in trained)
        if not is_rounded:
            return list(self._make_weights())
        return cached([json.dumps(self._hub).encode(), self._trained], lambda: list(self._make_weights()))

    def _make_weights(self) -> Iterator[tuple[str, np.ndarray]]:
        with np.load(io.BytesIO(self._trained), allow_pickle=False) as trained:
            for name in self._hub["matrices"]:
                matrix = np.asarray(self._fixed[name], dtype=np.float32)  # (outputs, inputs)
                if f"{name}.up" in trained:
                    matrix = matrix + trained[f"{name}.up"].astype(np.float32) @ trained[f"{name}.down"].astype(
                        np.float32
                    )
                if f"{name}.smoothing" in trained:
                    steps, scales = quantize(matrix * trained[f"{name}.smoothing"])
                    yield f"{name}.scales", scales
                    matrix = steps
                yield name, np.ascontiguousarray(matrix.T)


def quantize(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers of one byte, and the scale of each row."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8) / np.float32(_LARGEST_WEIGHT)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def map_safetensors(path: Path) -> dict[str, np.ndarray]:
    """The floating-point tensors of a file, with no copy. The safetensors library would read each one into memory."""
    content = np.memmap(path, mode="r")
    data_start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    tensors = {}
    for name, entry in json.loads(content[8:data_start].tobytes()).items():
        if entry.get("dtype") in _TYPES:
            start, end = entry["data_offsets"]
            tensors[name] = (
                content[data_start + start : data_start + end].view(_TYPES[entry["dtype"]]).reshape(entry["shape"])
            )
    return tensors
