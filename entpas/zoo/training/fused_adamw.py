from typing import Any

import torch
from allennlp.training.optimizers import AdamWOptimizer, Optimizer


@Optimizer.register("fused_adamw")
class FusedAdamW(AdamWOptimizer):
    """AllenNLP's `adamw`, with torch's fused kernel: one pass over a whole transformer's weights for each step."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for group in self.param_groups:
            group["fused"] = torch.__version__ >= "2.4"  # the first with a kernel for CPUs
