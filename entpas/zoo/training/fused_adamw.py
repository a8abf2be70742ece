"""An optimizer that is quick on a CPU."""

from typing import Any

from allennlp.training.optimizers import AdamWOptimizer, Optimizer


@Optimizer.register("fused_adamw")
class FusedAdamW(AdamWOptimizer):
    """AllenNLP's `adamw`, with torch's fused kernel: one pass over a whole transformer's weights for each step."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for group in self.param_groups:
            group["fused"] = True
