"""An exported model as a Network: its vocabulary turns words into indices, and ONNX Runtime runs its graphs."""

import ctypes
import json
import os
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import onnxruntime

from entpas.errors import ModelError
from entpas.pretrained import find_archive, find_model
from entpas.runtime.cores import count_threads
from entpas.runtime.model_file import MANIFEST, is_exported, read_parts
from entpas.runtime.network import Arrays, Description, Network, Words
from entpas.runtime.shared_weights import put_back_shared

if TYPE_CHECKING:
    from entpas.runtime.encoder import Encoder

_UNKNOWN = 1  # after padding, as in AllenNLP's vocabularies
_PLURALS = {"japanese": "Japanese models", "span": "Spanish models", "chunker": "chunkers", "parser": "parsers"}


class Vocabulary:
    """Looks up the features of words, such as lemmas and tags, each in its own list."""

    def __init__(self, features: Mapping[str, str], parts: Mapping[str, bytes]) -> None:
        """`features` has the attribute of a word that each indexer reads."""
        self._inputs = [f"{indexer}.tokens" for indexer in features]
        self._tables = []
        for indexer, attribute in features.items():
            entries = json.loads(parts[f"vocabulary/{indexer}.json"])
            self._tables.append((attribute, dict(zip(entries, range(len(entries)), strict=True))))
        self._row_of = lru_cache(maxsize=2**16)(self._find_row)

    def _find_row(self, word: Any) -> bytes:
        indices = [table.get(getattr(word, attribute), _UNKNOWN) for attribute, table in self._tables]
        return np.array(indices, dtype=np.int64).tobytes()

    def index(self, words: Words) -> dict[str, np.ndarray]:
        """Each is (examples, words), padded with zeros."""
        if not self._tables:
            return {}
        lengths = np.array(list(map(len, words)))
        rows = np.frombuffer(b"".join(map(self._row_of, chain.from_iterable(words))), dtype=np.int64)
        padded = np.zeros((len(self._tables), len(words), lengths.max()), dtype=np.int64)
        padded[:, np.arange(lengths.max()) < lengths[:, None]] = rows.reshape(-1, len(self._tables)).T
        return dict(zip(self._inputs, padded, strict=True))


class ExportedNetwork:
    def __init__(self, path: Path) -> None:
        """A model with a transformer uses OMP_NUM_THREADS threads, or else all the cores that it may."""
        self._path = path.absolute()
        parts = put_back_shared(read_parts(path), path)
        manifest = json.loads(parts[MANIFEST])
        self.description = Description(**manifest["description"])
        self._vocabulary = Vocabulary(manifest["features"], parts)
        self._graphs = {name: parts[f"{name}.onnx"] for name in manifest["graphs"]}
        self._encoder = _load_encoder(manifest["encoder"], parts, self._path) if manifest["encoder"] else None
        self.is_single_threaded = self._encoder is None
        self._sessions: dict[str, onnxruntime.InferenceSession] = {}
        self._lock = threading.Lock()
        _networks.add(self)

    def __reduce__(self) -> tuple[type, tuple]:
        return type(self), (self._path,)

    def run(self, graph: str, words: Words | None, arrays: Arrays) -> Arrays:
        inputs = dict(arrays)
        if words is not None:
            inputs |= self._vocabulary.index(words) | (self._encoder.index(words) if self._encoder else {})
        session = self._session(graph, reads_words=words is not None)
        outputs = session.run(None, {wanted.name: inputs[wanted.name] for wanted in session.get_inputs()})
        return {output.name: array for output, array in zip(session.get_outputs(), outputs, strict=True)}

    def _session(self, graph: str, reads_words: bool) -> onnxruntime.InferenceSession:
        if graph not in self._sessions:
            with self._lock:
                if graph not in self._sessions:
                    self._sessions[graph] = self._open_session(graph, self._encoder if reads_words else None)
        return self._sessions[graph]

    def _open_session(self, graph: str, encoder: "Encoder | None") -> onnxruntime.InferenceSession:
        try:
            if encoder:
                return _open(self._graphs[graph], encoder.weights(), count_threads())
            return _open(self._graphs[graph], [], threads=1)  # The small graphs gain nothing from more.
        except Exception as error:  # ONNX Runtime's errors have no common base, and no document is at fault.
            raise ModelError(f"{self._path}: ONNX Runtime cannot open this model: {error!r}") from error

    def _abandon_sessions(self) -> None:
        """A forked child has none of a session's threads. Freeing one would wait for them for ever, so it is leaked."""
        for session in self._sessions.values():
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))
        self._sessions, self._lock = {}, threading.Lock()


_networks: weakref.WeakSet[ExportedNetwork] = weakref.WeakSet()


def _after_fork() -> None:
    for network in _networks:
        network._abandon_sessions()


if hasattr(os, "register_at_fork"):  # Windows has no fork.
    os.register_at_fork(after_in_child=_after_fork)


def _load_encoder(manifest: Mapping[str, Any], parts: Mapping[str, bytes], path: Path) -> "Encoder":
    # The hub's client takes long to import.
    from entpas.runtime.encoder import Encoder
    from entpas.runtime.hub import find_own_encoder

    if (source := manifest["hub"]) and "folder" in source:
        folder = find_own_encoder(Path(source["folder"]), source["name"], path)
        manifest = {**manifest, "hub": {**source, "name": str(folder)}}
    return Encoder(manifest, parts)


def _open(graph: bytes, weights: Sequence[tuple[str, np.ndarray]], threads: int) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # This is for the builds that do not read ORT_DISABLE_TELEMETRY.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3  # errors alone
    options.enable_mem_pattern = False  # it plans for each shape of input, and shapes hardly repeat
    options.enable_mem_reuse = False  # Planning that takes a second for a large graph, and the arena reuses anyway.
    if not weights:  # The other fusions are a transformer's.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    # Threads that spin as they wait are many times slower once another program has a core.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for _, array in weights]
    if weights:
        options.add_external_initializers([name for name, _ in weights], values)  # the session copies them
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def open_model(
    model: Path | str, kinds: Sequence[str], cuda_device: int, open_archive: Callable[[Path, int], Network]
) -> Network:
    """A shipped model by its name, or a file, which must be of one of `kinds`."""
    path = find_model(model) if cuda_device < 0 else find_archive(model)
    if not is_exported(path):
        network = open_archive(path, cuda_device)
    elif cuda_device >= 0:
        raise ModelError(
            f"{model}: an exported model runs on the CPU; for a GPU, give the archive that it was made from"
        )
    else:
        network = ExportedNetwork(path)
    if network.description.kind not in kinds:
        raise ModelError(f"{model}: this is not one of entpas's {_PLURALS[kinds[0]]}")
    return network
