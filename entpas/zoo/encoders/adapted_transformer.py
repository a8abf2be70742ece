"""A hub transformer as a token embedder, tuned in full or through low-rank adapters."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import TokenIndexer
from allennlp.data.token_indexers import PretrainedTransformerMismatchedIndexer
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn

from entpas.zoo.encoders.hub import NO_HUB_CODE, fetching, load_embedder
from entpas.zoo.encoders.quick_dropout import QuickDropout
from entpas.zoo.encoders.replay import Replay


class LowRankAdapter(nn.Module):
    """A fixed linear map plus a trained one of low rank, which starts at zero (LoRA; Hu et al. 2021)."""

    def __init__(self, fixed: nn.Linear, rank: int) -> None:
        super().__init__()
        self.fixed = fixed
        self.down = nn.Linear(fixed.in_features, rank, bias=False)
        self.up = nn.Linear(rank, fixed.out_features, bias=False)
        nn.init.zeros_(self.up.weight)
        self._merged: Tensor | None = None

    def forward(self, inputs: Tensor) -> Tensor:
        if torch.is_grad_enabled():
            self._merged = None
            return self.fixed(inputs) + self.up(self.down(inputs))
        if self._merged is None or self._merged.device != inputs.device:  # one map predicts faster than two
            self._merged = (self.fixed.weight + self.up.weight @ self.down.weight).to(self.fixed.weight.dtype)
        return nn.functional.linear(inputs, self._merged, self.fixed.bias)

    def _load_from_state_dict(self, *args: Any, **kwargs: Any) -> None:
        self._merged = None
        super()._load_from_state_dict(*args, **kwargs)


@TokenEmbedder.register("adapted_transformer")
class AdaptedTransformer(TokenEmbedder):
    """Pairs with the indexer of the same name. An archive holds only what training changes.

    # Parameters

    model_name : a model on the Hugging Face hub, or a folder that holds one.
    max_length : longer input is encoded in segments. The indexer needs the same value.
    rank : the adapters' rank. With 0 there are none, and every weight is tuned.
    num_layers : how many of the top layers get adapters, or 0 for all. Fewer train faster.
    depth : how many of the encoder's layers to keep, from the bottom, or 0 for all.
    replay : run the layers under the adapters once for each batch, and replay their output in later epochs.
        It needs `dropout` off, and a batch sampler with no `padding_noise`.
    bfloat16 : train in bfloat16 where the processor has it.
    predict_in_bfloat16 : predict so too, which is over twice as fast there.
    dropout : whether to keep the encoder's own dropout, which costs some training time on a CPU.
    attention : the `attn_implementation` of transformers. With dropout, "eager" trains faster on a CPU.
    """

    def __init__(
        self,
        model_name: str,
        max_length: int = 512,
        rank: int = 0,
        num_layers: int = 0,
        bfloat16: bool = True,
        predict_in_bfloat16: bool = False,
        dropout: bool = True,
        attention: Optional[str] = None,
        depth: int = 0,
        replay: bool = False,
    ) -> None:
        super().__init__()
        if replay and dropout:
            raise ConfigurationError("replay needs the encoder's dropout off")
        self.embedder = load_embedder(model_name, max_length, train_parameters=not rank, attention=attention)
        self._bfloat16, self._predict_in_bfloat16, self._dropout = bfloat16, predict_in_bfloat16, dropout
        if depth:
            del self._layers()[depth:]
        if rank:
            _replace(self._layers()[-num_layers:], nn.Linear, lambda linear: LowRankAdapter(linear, rank))
        _replace(self.embedder, nn.Dropout, lambda each: QuickDropout(each.p).train(each.training))
        num_fixed = len(self._layers()) - num_layers if replay and rank and num_layers else 0
        self._replay = Replay(self._layers(), num_fixed) if num_fixed > 0 else None
        if bfloat16 and predict_in_bfloat16 and _has_bfloat16(torch.device("cpu")):
            for module in self.modules():  # or autocast would convert them for each batch
                if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                    module.bfloat16()
        self._fixed = [name for name, parameter in self.named_parameters() if not parameter.requires_grad]
        self._register_state_dict_hook(AdaptedTransformer._leave_out_fixed)

    def _layers(self) -> nn.ModuleList:
        stacks = [module for module in self.embedder.modules() if isinstance(module, nn.ModuleList)]
        if not stacks:
            raise ConfigurationError("this encoder has no list of layers; set rank and depth to 0")
        return max(stacks, key=len)

    def _leave_out_fixed(self, state_dict: dict[str, Tensor], prefix: str, *_: Any) -> None:
        for name in self._fixed:
            del state_dict[prefix + name]

    def _load_from_state_dict(self, state_dict: dict[str, Tensor], prefix: str, *args: Any, **kwargs: Any) -> None:
        state_dict.update({prefix + name: self.get_parameter(name) for name in self._fixed})
        super()._load_from_state_dict(state_dict, prefix, *args, **kwargs)

    def train(self, mode: bool = True) -> "AdaptedTransformer":
        super().train(mode)
        self.embedder.train(mode and self._dropout)
        return self

    def get_output_dim(self) -> int:
        return self.embedder.get_output_dim()

    def forward(
        self,
        token_ids: Tensor,
        mask: Tensor,
        offsets: Tensor,
        wordpiece_mask: Tensor,
        type_ids: Tensor | None = None,
        segment_concat_mask: Tensor | None = None,
    ) -> Tensor:
        """Shape: (batch, words, output_dim)"""
        with self._encoding(token_ids):
            return self.embedder(token_ids, mask, offsets, wordpiece_mask, type_ids, segment_concat_mask).float()

    @contextmanager
    def _encoding(self, token_ids: Tensor) -> Iterator[None]:
        device = token_ids.device
        halve = self._bfloat16 and (self.training or self._predict_in_bfloat16) and _has_bfloat16(device)
        replay = self._replay.batch(token_ids) if self._replay and self.training else nullcontext()
        with torch.autocast(device.type, dtype=torch.bfloat16, enabled=halve), replay:
            yield


@TokenIndexer.register("adapted_transformer")
class AdaptedTransformerIndexer(PretrainedTransformerMismatchedIndexer):
    """AllenNLP's indexer of words for a transformer, with a clear message when the model is out of reach."""

    def __init__(self, model_name: str, max_length: int = 512) -> None:
        with fetching(model_name):
            super().__init__(model_name, max_length=max_length, tokenizer_kwargs=NO_HUB_CODE)


def _replace(root: nn.Module, kind: type[nn.Module], replacement: Callable[[Any], nn.Module]) -> None:
    for parent in list(root.modules()):
        for name, child in list(parent.named_children()):
            if isinstance(child, kind):
                setattr(parent, name, replacement(child))


def _has_bfloat16(device: torch.device) -> bool:
    """Without the instructions, bfloat16 is slower than full precision."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported()
    return getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
