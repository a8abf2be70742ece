import torch
from allennlp.common import Params
from allennlp.training.optimizers import Optimizer

import entpas.plugin  # noqa: F401


def test_it_takes_the_same_steps_as_adamw():
    def trained(name):
        weight = torch.nn.Parameter(torch.tensor([1.0, -2.0]))
        optimizer = Optimizer.from_params(Params({"type": name, "lr": 0.1}), model_parameters=[("weight", weight)])
        for _ in range(3):
            optimizer.zero_grad()
            weight.square().sum().backward()
            optimizer.step()
        return weight

    torch.testing.assert_close(trained("fused_adamw"), trained("adamw"))
