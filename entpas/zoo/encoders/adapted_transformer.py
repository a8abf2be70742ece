"""A hub transformer as a token embedder, tuned in full or through low-rank adapters."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn

from entpas.runtime.hub import checksum_of, find_encoder, wrong_encoder
from entpas.zoo.encoders.byte_linear import ByteLinear
from entpas.zoo.encoders.hub import load_embedder
from entpas.zoo.encoders.precision import halved_on, has_bfloat16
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
            self._merged = self.merged()
        return nn.functional.linear(inputs, self._merged, self.fixed.bias)

    def merged(self) -> Tensor:
        return (self.fixed.weight + self.up.weight @ self.down.weight).to(self.fixed.weight.dtype)

    def _load_from_state_dict(self, *args: Any, **kwargs: Any) -> None:
        self._merged = None
        super()._load_from_state_dict(*args, **kwargs)


@TokenEmbedder.register("adapted_transformer")
@TokenEmbedder.register("windowed_transformer")
class AdaptedTransformer(TokenEmbedder):
    """Pairs with the indexer of either of its names.

    An archive holds only what training changes, and a checksum of the rest, so that other weights are refused.

    # Parameters

    model_name : a model on the Hugging Face hub, or a folder that holds one.
    revision : its commit on the hub. XLM-R is pinned already.
    max_length : longer input is encoded in windows. The indexer needs the same value.
    rank : the adapters' rank. With 0 there are none, and every weight is tuned.
    num_layers : how many of the top layers get adapters, or 0 for all. Fewer train faster.
    depth : how many of the encoder's layers to keep, from the bottom, or 0 for all.
    replay : run the layers under the adapters once for each batch, and replay their output in later epochs.
        It needs `dropout` off, and a batch sampler with no `padding_noise`.
    bfloat16 : train in bfloat16 where the processor has it.
    predict_in_bfloat16 : predict so too, which is over twice as fast there.
    eight_bits : where the processor has no bfloat16, train past the fixed weights in 8 bits. It needs adapters.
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
        revision: Optional[str] = None,
        eight_bits: bool = False,
    ) -> None:
        super().__init__()
        if replay and dropout:
            raise ConfigurationError("replay needs the encoder's dropout off")
        self.model_name, self.revision, self._max_length = model_name, revision, max_length
        self.folder = find_encoder(model_name, revision)
        self.embedder = load_embedder(self.folder, max_length, train_parameters=not rank, attention=attention)
        self._bfloat16, self._predict_in_bfloat16, self._dropout = bfloat16, predict_in_bfloat16, dropout
        if depth:
            del self.layers()[depth:]
        if rank and eight_bits:
            replace_modules(self.layers(), nn.Linear, ByteLinear)
        if rank:
            replace_modules(self.layers()[-num_layers:], nn.Linear, lambda linear: LowRankAdapter(linear, rank))
        replace_modules(self.embedder, nn.Dropout, lambda plain: QuickDropout(plain.p).train(plain.training))
        num_fixed = len(self.layers()) - num_layers if replay and rank and num_layers else 0
        self._replay = Replay(self.layers(), num_fixed) if num_fixed > 0 else None
        self._halved: list[tuple[nn.Parameter, Tensor]] = []  # the originals are mapped, and take up no memory
        if bfloat16 and predict_in_bfloat16 and has_bfloat16(torch.device("cpu")):
            for module in self.modules():  # or autocast would convert them for each batch
                if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                    self._halved += [(weight, weight.data) for weight in module.parameters()]
                    module.bfloat16()
        self._fixed = [name for name, parameter in self.named_parameters() if not parameter.requires_grad]
        if self._fixed:
            checksum = list(bytes.fromhex(checksum_of(self.folder)))
            self.register_buffer("encoder_checksum", torch.tensor(checksum, dtype=torch.uint8))
        self._register_state_dict_hook(AdaptedTransformer._leave_out_fixed)

    @property
    def transformer(self) -> nn.Module:
        return self.embedder._matched_embedder.transformer_model

    def layers(self) -> nn.ModuleList:
        stacks = [module for module in self.embedder.modules() if isinstance(module, nn.ModuleList)]
        if not stacks:
            raise ConfigurationError("this encoder has no list of layers; set rank and depth to 0")
        return max(stacks, key=len)

    def use_full_precision(self) -> None:
        """Undoes `predict_in_bfloat16`, with the weights as the hub has them."""
        self._predict_in_bfloat16 = False
        for weight, original in self._halved:
            weight.data = original

    def _leave_out_fixed(self, state_dict: dict[str, Tensor], prefix: str, *_: Any) -> None:
        for name in self._fixed:
            state_dict.pop(prefix + name, None)  # an export has taken some out already

    def _load_from_state_dict(self, state_dict: dict[str, Tensor], prefix: str, *args: Any, **kwargs: Any) -> None:
        checksum = state_dict.get(f"{prefix}encoder_checksum")
        if checksum is not None and bytes(checksum.tolist()).hex() != checksum_of(self.folder):
            raise wrong_encoder(self.model_name, self.folder)
        state_dict.update({prefix + name: self.get_parameter(name) for name in self._fixed})
        super()._load_from_state_dict(state_dict, prefix, *args, **kwargs)

    def train(self, mode: bool = True) -> "AdaptedTransformer":
        super().train(mode)
        self.embedder.train(mode and self._dropout)
        for module in self.modules():
            if isinstance(module, ByteLinear):
                module.is_rounding = mode
        return self

    def get_output_dim(self) -> int:
        return self.embedder.get_output_dim()

    def forward(self, token_ids: Tensor, subword_mask: Tensor, firsts: Tensor, lasts: Tensor, mask: Tensor) -> Tensor:
        """Each word is the mean of its subwords. Shape: (batch, words, output_dim)"""
        # Sizes come from tensors and not from Python's min and len, so that an export holds for any batch.
        width = token_ids[:, : self._max_length].size(1)
        length = (token_ids.size(1) + width - 1) // width * width
        # (batch * windows, width)
        token_ids, subword_mask = (
            nn.functional.pad(tensor.long(), (0, self._max_length))[:, :length].reshape(-1, width)
            for tensor in (token_ids, subword_mask)
        )
        is_used = subword_mask[:, 0] > 0
        used = is_used.nonzero().squeeze(1)
        filled = subword_mask.sum(dim=0).nonzero().squeeze(1)  # The other columns are padding in every window.
        token_ids, subword_mask = token_ids.index_select(1, filled), subword_mask.index_select(1, filled)
        with self._encoding(token_ids):
            encoded = self.transformer(input_ids=token_ids[used], attention_mask=subword_mask[used])[0].float()
        # An unused window gets a copy of the one before it, which no word reads.
        subwords = encoded[(is_used.long().cumsum(dim=0) - 1)].reshape(firsts.size(0), -1, encoded.size(2))
        positions = torch.arange(length, device=subwords.device).reshape(-1, width).index_select(1, filled).flatten()
        inside = (firsts[:, :, None] <= positions) & (positions <= lasts[:, :, None]) & mask[:, :, None]
        weights = inside.float()  # (batch, words, subwords)
        return (weights / weights.sum(dim=2, keepdim=True).clamp(min=1)) @ subwords

    @contextmanager
    def _encoding(self, token_ids: Tensor) -> Iterator[None]:
        halve = self._bfloat16 and (self.training or self._predict_in_bfloat16)
        replay = self._replay.batch(token_ids) if self._replay and self.training else nullcontext()
        with halved_on(token_ids.device) if halve else nullcontext(), replay:
            yield


def replace_modules(root: nn.Module, kind: type[nn.Module], replacement: Callable[[Any], nn.Module]) -> None:
    for parent in list(root.modules()):
        for name, child in list(parent.named_children()):
            if isinstance(child, kind):
                setattr(parent, name, replacement(child))
