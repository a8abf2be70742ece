"""bfloat16, where it is faster than full precision."""

from contextlib import AbstractContextManager, nullcontext

import torch


def has_bfloat16(device: torch.device) -> bool:
    """A processor or a GPU that lacks the instructions only emulates them, slowly."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def halved_on(device: torch.device) -> AbstractContextManager:
    """Where there is no bfloat16, any autocast of the trainer's `use_amp` stays in force."""
    return torch.autocast(device.type, dtype=torch.bfloat16) if has_bfloat16(device) else nullcontext()
