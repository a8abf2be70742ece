"""Exports a transformer. With adapters, the hub's large weights stay out of the file: `runtime/encoder.py` has them.

In 8 bits, each subword's vector is rounded by its own scale, so an answer never depends on the rest of its batch. A few
dimensions of XLM-R are far larger than the others, and would take up the whole scale. So each is first divided by the
square root of its largest value on a sample, and the matrix multiplied by that (SmoothQuant; Xiao et al. 2023). The
bias then takes up the mean error of the rounded weights (Nagel et al. 2019), which more than halves the total.
"""

import io
import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from entpas.errors import ModelError
from entpas.runtime.encoder import EMBEDDINGS, map_safetensors, quantize
from entpas.runtime.hub import TOKENIZER, WEIGHTS, checksum_of
from entpas.runtime.model_file import ENCODER_WEIGHTS
from entpas.zoo.encoders.adapted_transformer import AdaptedTransformer, LowRankAdapter
from entpas.zoo.encoders.indexers import SubwordIndexer


class _RoundedProduct(torch.autograd.Function):
    """Multiplies rows of numbers from -127 to 127 by a matrix of bytes, whose columns have `scales`."""

    @staticmethod
    def forward(_: Any, rows: Tensor, matrix: Tensor, scales: Tensor) -> Tensor:
        return rows.round() @ matrix.float() * scales

    @staticmethod
    def symbolic(graph: Any, rows: Any, matrix: Any, scales: Any) -> Any:
        one = graph.op("Constant", value_t=torch.tensor(1.0))
        zero_point = graph.op("Constant", value_t=torch.tensor(128, dtype=torch.uint8))
        rounded = graph.op("QuantizeLinear", rows, one, zero_point)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", rounded, matrix, one, scales, zero_point)
        return product.setType(rows.type().with_sizes([None, None, matrix.type().sizes()[1]]))


class _Given(nn.Module):
    """A linear map or a table of embeddings whose weights are inputs of the graph."""

    def __init__(self, weights: dict[str, Tensor], name: str, bias: Tensor | None, smoothing: Tensor | None) -> None:
        super().__init__()
        self._weights, self._name, self.bias = weights, name, bias
        self._evening = None if smoothing is None else 1 / smoothing

    def forward(self, inputs: Tensor) -> Tensor:
        weight = self._weights[self._name]
        if self._name == EMBEDDINGS:
            return nn.functional.embedding(inputs, weight)
        if self._evening is None:
            outputs = inputs @ weight
        else:
            inputs = inputs * self._evening
            steps = inputs.abs().amax(dim=-1, keepdim=True) / 127 + 1e-8  # (windows, subwords, 1)
            outputs = _RoundedProduct.apply(inputs * (1 / steps), weight, self._weights[f"{self._name}.scales"]) * steps
        return outputs if self.bias is None else outputs + self.bias


class EncoderExport:
    """Make it before the model reads its sample, and `prepare` it after. That spoils the model for any other use."""

    def __init__(self, model: nn.Module, name: str, indexer: SubwordIndexer) -> None:
        [self._embedder] = (module for module in model.modules() if isinstance(module, AdaptedTransformer))
        self._embedder.use_full_precision()
        self._tokenizer = indexer.subwords.tokenizer.to_str()
        cutter = {"cutter": type(indexer.subwords).__name__, "settings": indexer.subwords.settings}
        self.manifest: dict[str, Any] = {"indexer": name, **cutter, "hub": None}
        self.is_from_hub = hasattr(self._embedder, "encoder_checksum")
        self.weights: dict[str, Tensor] = {}
        """The inputs of the graph that stand for the hub's weights. A trace needs only their shapes and types."""
        self._traced: dict[str, Tensor] = {}
        self._trained: dict[str, np.ndarray] = {}
        self._seen: dict[nn.Module, list[Tensor]] = defaultdict(list)
        for module in self._maps().values():
            module.register_forward_pre_hook(self._note_inputs)

    def _maps(self) -> dict[str, nn.Module]:
        """The linear maps of the encoder's layers, by their paths."""
        in_layers = set(self._embedder.layers().modules())
        maps: dict[str, nn.Module] = {}
        for path, module in self._embedder.transformer.named_modules():
            is_in_adapter = path.rpartition(".")[0] in maps
            if module in in_layers and isinstance(module, nn.Linear | LowRankAdapter) and not is_in_adapter:
                maps[path] = module
        return maps

    def _note_inputs(self, module: nn.Module, inputs: tuple[Tensor]) -> None:
        self._seen[module].append(inputs[0].detach().flatten(0, -2))

    def prepare(self, bits: int) -> None:
        if not self.is_from_hub:
            return
        embedder = self._embedder
        transformer: Any = embedder.transformer
        if not (embedder.folder / WEIGHTS).exists():
            raise ModelError(f"this model cannot be exported, since its encoder {embedder.model_name} has no {WEIGHTS}")
        keys = list(map_safetensors(embedder.folder / WEIGHTS))

        def key_of(path: str) -> str:
            ending = "." + re.sub(r"(\.\d+)\.layer\.", r"\1.", path) + ".weight"  # `replay` wraps a layer in a module
            return next(key for key in keys if f".{key}".endswith(ending))

        table = transformer.get_input_embeddings()
        table_path = next(path for path, module in transformer.named_modules() if module is table)
        self.weights[EMBEDDINGS] = torch.zeros(1, table.embedding_dim)
        transformer.set_input_embeddings(_Given(self._traced, EMBEDDINGS, None, None))
        matrices = []
        for path, module in self._maps().items():
            matrices.append(key := key_of(path))
            transformer.set_submodule(path, self._give(key, module, bits))
        self.manifest["hub"] = {
            "name": embedder.model_name,
            "revision": embedder.revision,
            "checksum": checksum_of(embedder.folder),
            "embeddings": key_of(table_path),
            "matrices": matrices,
        }
        if Path(embedder.model_name).is_dir():
            self.manifest["hub"]["folder"] = os.path.abspath(embedder.model_name)

    def _give(self, key: str, module: Any, bits: int) -> _Given:
        linear = module.fixed if isinstance(module, LowRankAdapter) else module
        if isinstance(module, LowRankAdapter):
            for name, weight in (("up", module.up.weight), ("down", module.down.weight)):
                is_exact = torch.equal(weight.half().float(), weight)
                self._trained[f"{key}.{name}"] = (weight.half() if is_exact else weight).detach().numpy()
        self.weights[key] = torch.zeros(
            linear.in_features, linear.out_features, dtype=torch.int8 if bits == 8 else None
        )
        if bits != 8:
            return _Given(self._traced, key, linear.bias, None)
        seen = self._seen[module][0]  # (subwords, inputs), of the sample that is traced
        largest = seen.abs().amax(dim=0)
        smoothing = largest.clamp(min=3 * float(largest.mean())).sqrt()
        self._trained[f"{key}.smoothing"] = smoothing.numpy()
        self.weights[f"{key}.scales"] = torch.ones(linear.out_features)
        matrix = (module.merged() if isinstance(module, LowRankAdapter) else linear.weight).detach()
        steps, scales = map(torch.from_numpy, quantize((matrix * smoothing).numpy()))
        correction = (matrix - steps * scales[:, None] / smoothing) @ seen.mean(dim=0)
        return _Given(self._traced, key, correction if linear.bias is None else linear.bias + correction, smoothing)

    def stand_ins(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        """The inputs of a trace that change. Every subword is the first, since the table has only that row."""
        token_ids = f"{self.manifest['indexer']}.token_ids"
        return {token_ids: torch.zeros_like(inputs[token_ids]), **self.weights}

    def take_weights(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        """Hands the traced weights to the encoder, and returns the other inputs."""
        self._traced.update({name: inputs[name] for name in self.weights})
        return {name: tensor for name, tensor in inputs.items() if name not in self.weights}

    def leave_out_matrices(self, onnx: Any, graph: Any) -> None:
        """Makes them initializers with no data, which a session is given as it opens, and packs for its processor."""
        for value in list(graph.input):
            if value.name in self.weights and value.name != EMBEDDINGS:
                graph.input.remove(value)
                initializer = graph.initializer.add(name=value.name, dims=self.weights[value.name].shape)
                initializer.data_type = value.type.tensor_type.elem_type
                initializer.data_location = onnx.TensorProto.EXTERNAL
                initializer.external_data.add(key="location", value=WEIGHTS)

    def parts(self) -> dict[str, bytes]:
        parts = {}
        if not (self.is_from_hub and (self._embedder.folder / TOKENIZER).exists()):
            parts[TOKENIZER] = self._tokenizer.encode("utf-8")
        if self.is_from_hub:
            np.savez(written := io.BytesIO(), **self._trained)  # type: ignore[arg-type]
            parts[ENCODER_WEIGHTS] = written.getvalue()
        return parts
