"""Exports an archive as a model that runs on ONNX Runtime and numpy.

The language's own code runs the model on a sample, and each graph is traced on the batch that it was given. A trace can
freeze what should vary, so the export must then give the archive's scores on a sample of other sizes.
"""

import io
import json
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import torch
from allennlp.data.token_indexers import SingleIdTokenIndexer
from torch import Tensor, nn

from entpas.ello.resolver import Resolver
from entpas.errors import ModelError, import_extra
from entpas.io.drafts import draft_of
from entpas.japanese.analyzer import Analyzer
from entpas.japanese.parsing.pipeline import Preprocessor
from entpas.japanese.raw_text import RawText
from entpas.runtime.encoder import EMBEDDINGS
from entpas.runtime.exported import ExportedNetwork, onnxruntime
from entpas.runtime.model_file import MANIFEST, pack_parts
from entpas.runtime.network import Arrays, Network, Words
from entpas.runtime.shared_weights import leave_out_shared
from entpas.zoo.encoders.exporting import EncoderExport
from entpas.zoo.encoders.indexers import SubwordIndexer
from entpas.zoo.japanese.modules.count_clues import CountTable
from entpas.zoo.japanese.modules.entity_buffer import EntityBuffer
from entpas.zoo.japanese.modules.phrase_encoder import CnnLstmPhraseEncoder
from entpas.zoo.japanese.modules.shortlist import Shortlist
from entpas.zoo.networks import TorchNetwork, open_archive, open_network

_JAPANESE = (
    [
        "母は「もう遅いから、2階で寝なさい」と言って、居間の電気を消した。弟は返事をしなかった。",
        "森：東都銀行の資料はもう届きましたか？\n林：いいえ、私はまだ見ていません。あとで確かめます。",
        "県は15日、新しい橋の建設計画を発表した。費用は約30億円で、来年の春に着工するという。",
    ],
    ["猫が寝た。", "店長は古い棚を倉庫に運んだ。" * 9, "彼女は「傘を貸して」と頼んだ。\n「いいよ」\n「あとで返す」"],
)
_SPANISH = (
    [
        "La demanda cayó un 3 % durante el invierno, según el Banco Central. Por ello, la empresa bajó sus precios.",
        "Llovió mucho en el norte y ello retrasó la cosecha, que los vecinos esperaban terminar antes de octubre.",
    ],
    ["Ello explica el retraso.", "Nevó. Por ello cerró el paso.", "El tren salió tarde. " * 9 + "Pese a ello, llegó."],
)
_NOT_EXPORTED = {
    EntityBuffer: "its entity buffer steps through the phrases with branches",
    CnnLstmPhraseEncoder: "it has the phrase encoder of the paper's models",
    CountTable: "it has clues that come from counts",
}


class _Call(NamedTuple):
    graph: str
    words: Words | None
    arrays: Arrays
    scores: Arrays


class _Recorder:
    """A Network that keeps what it was asked."""

    def __init__(self, network: Network) -> None:
        self._network, self.description = network, network.description
        self.calls: list[_Call] = []

    def run(self, graph: str, words: Words | None, arrays: Arrays) -> Arrays:
        self.calls.append(_Call(graph, words, arrays, self._network.run(graph, words, arrays)))
        return {name: scores.copy() for name, scores in self.calls[-1].scores.items()}  # Decoding may change them.


def export(archive: Path, file: Path, bits: int = 32, share: bool = False) -> None:
    """With 8 `bits`, a hub encoder's matrices are rounded to one byte as they load.

    With `share`, the file takes its weights from the archive, which must stay beside it.
    """
    network = open_archive(archive)
    if reason := _why_not(network):
        raise ModelError(f"{archive}: this model cannot be exported, since {reason}. It runs from its archive")
    manifest: dict[str, Any] = {"description": network.description._asdict(), "features": {}, "encoder": None}
    parts: dict[str, bytes] = {}
    encoder = None
    for name, indexer in network.reader.token_indexers.items():
        if isinstance(indexer, SubwordIndexer):
            encoder = EncoderExport(network.model, name, indexer)
        elif isinstance(indexer, SingleIdTokenIndexer):
            manifest["features"][name] = indexer._feature_name
            entries = network.model.vocab.get_index_to_token_vocabulary(str(indexer.namespace))
            parts[f"vocabulary/{name}.json"] = _json([entries[index] for index in range(len(entries))])
    if bits == 8 and not (encoder and encoder.is_from_hub):
        raise ModelError(f"{archive}: --bits 8 is for a model with adapters on a hub encoder, and this has none")

    traced, checked = (_record(network, sample) for sample in (0, 1))
    if encoder:
        encoder.prepare(bits)
    graphs = {call.graph: call for call in traced}
    manifest["graphs"] = list(graphs)
    for name, call in graphs.items():
        parts[f"{name}.onnx"] = _trace(network, call, encoder if call.words else None, fold=not share)
    if encoder:
        manifest["encoder"] = encoder.manifest
        parts |= encoder.parts()
    if share:
        parts = leave_out_shared(parts, archive)
    with draft_of(file) as draft:
        draft.write_bytes(pack_parts({MANIFEST: _json(manifest), **parts}))
        has_shortlists = any(isinstance(module, Shortlist) for module in network.model.modules())
        _check(ExportedNetwork(draft), checked, bits, has_shortlists, archive)


def _why_not(network: TorchNetwork) -> str | None:
    if network.description.kind == "sacre":
        return "SACRE is a whole BERT"
    for module in network.model.modules():
        if type(module) in _NOT_EXPORTED:
            return _NOT_EXPORTED[type(module)]
    for name, indexer in network.reader.token_indexers.items():
        is_plain = type(indexer) is SingleIdTokenIndexer and not indexer.lowercase_tokens
        if not (is_plain or isinstance(indexer, SubwordIndexer)):
            return f"its indexer {name!r} is neither a plain single_id nor one of entpas's"
    return None


def _record(network: TorchNetwork, sample: int) -> list[_Call]:
    recorder, kind = _Recorder(network), network.description.kind
    texts = [RawText("sample", text) for text in _JAPANESE[sample]]
    if kind == "span":
        list(Resolver(recorder)(_SPANISH[sample]))
    elif kind == "japanese":
        list(Analyzer(recorder, partial(Preprocessor, open_network)).analyze(texts))
    else:
        Preprocessor(lambda name, stage: recorder if stage == kind else open_network(name, stage))(texts)
    return recorder.calls


class _Graph(nn.Module):
    """One method of a model, with a flat list of tensors for its arguments."""

    def __init__(self, network: TorchNetwork, graph: str, names: list[str], encoder: EncoderExport | None) -> None:
        super().__init__()
        self.model, self._words_name = network.model, network.reader.words_name
        self._graph, self._names, self._encoder = graph, names, encoder

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        arguments: dict[str, Any] = {}
        given = dict(zip(self._names, tensors, strict=True))
        for name, tensor in (self._encoder.take_weights(given) if self._encoder else given).items():
            indexer, dot, key = name.rpartition(".")
            if dot:
                arguments.setdefault(self._words_name, {}).setdefault(indexer, {})[key] = tensor
            else:
                arguments[name] = tensor
        return tuple(getattr(self.model, self._graph)(**arguments).values())


def _trace(network: TorchNetwork, call: _Call, encoder: EncoderExport | None, fold: bool) -> bytes:
    """Without `fold`, each weight stays as the archive has it, and ONNX Runtime rearranges it as a session opens."""
    onnx = import_extra("onnx", "train")
    inputs = dict(_flatten(network.tensors(call.words, call.arrays)))
    varying = {name: list(range(array.ndim)) for name, array in (inputs | dict(call.scores)).items()}
    if encoder and encoder.is_from_hub:
        inputs |= encoder.stand_ins(inputs)
        varying[EMBEDDINGS] = [0]
    written = io.BytesIO()
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")  # tracing warns of all that might not vary; `_check` finds what does not
        torch.onnx.export(
            _Graph(network, call.graph, list(inputs), encoder).eval(),
            tuple(inputs.values()),
            written,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(call.scores),
            dynamic_axes=varying,
            opset_version=17,
            do_constant_folding=fold,
            dynamo=False,
        )
    model = onnx.load_from_string(_simplified(written.getvalue()) if fold and not encoder else written.getvalue())
    _halve(onnx, model.graph)
    if encoder:
        encoder.leave_out_matrices(onnx, model.graph)
    for node in model.graph.node:
        node.ClearField("name")
    return model.SerializeToString()


def _simplified(graph: bytes) -> bytes:
    """With its constants folded, so that it opens sooner. At this level it keeps to the standard's own operators."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.enable_mem_reuse, options.log_severity_level = False, 3
    with TemporaryDirectory() as folder:
        options.optimized_model_filepath = str(Path(folder, "graph.onnx"))
        onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        return Path(options.optimized_model_filepath).read_bytes()


def _flatten(tensors: dict[str, Any]) -> Iterator[tuple[str, Tensor]]:
    for name, value in tensors.items():
        if isinstance(value, dict):
            for indexer, indexed in value.items():
                yield from ((f"{indexer}.{key}", tensor) for key, tensor in indexed.items())
        else:
            yield name, value


def _halve(onnx: Any, graph: Any) -> None:
    """Stores in half precision the weights that lose nothing by it, as those of the shipped archives do."""
    for initializer in graph.initializer:
        weights = onnx.numpy_helper.to_array(initializer)
        if weights.dtype == np.float32 and weights.size > 1000 and (weights.astype(np.float16) == weights).all():
            name = initializer.name
            initializer.CopyFrom(onnx.numpy_helper.from_array(weights.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, onnx.helper.make_node("Cast", [f"{name}.half"], [name], to=onnx.TensorProto.FLOAT))


def _check(exported: ExportedNetwork, calls: list[_Call], bits: int, has_shortlists: bool, archive: Path) -> None:
    # Rounding may change the last places of a shortlist. Any other model must mask exactly the same scores.
    mask_tolerance = (0.2 if bits == 8 else 0.002) if has_shortlists else 0
    failure = ModelError(f"{archive}: this model cannot be exported, since one of its parts traces to other scores")
    for call in calls:
        try:
            scores = exported.run(call.graph, call.words, call.arrays)
        except Exception as error:  # ONNX Runtime's errors have no common base
            raise failure from error
        for name, expected in call.scores.items():
            if scores[name].shape != expected.shape:
                raise failure
            wanted, found = expected > -1e8, scores[name] > -1e8  # The other scores are masked.
            if (wanted != found).sum() > mask_tolerance * wanted.sum():
                raise failure
            counted = wanted & found
            error_size = np.abs(scores[name][counted] - expected[counted]).sum()
            if not error_size <= (0.2 if bits == 8 else 0.001) * np.abs(expected[counted]).sum():
                raise failure


def _json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace")
