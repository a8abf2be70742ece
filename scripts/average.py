"""Write an archive whose weights lie between those of a model and of the earlier one that it was trained from.

That keeps much of what each is good at (Wortsman et al. 2022). An adapter that only the later model has lies
between that and none, and any other new part stays as it is.
"""

import io
import tarfile
from argparse import ArgumentParser
from pathlib import Path

import torch
from ship import rewritten

from entpas.pretrained import find_archive


def weights_of(archive: Path) -> dict[str, torch.Tensor]:
    with tarfile.open(archive) as members:
        return torch.load(io.BytesIO(members.extractfile("weights.th").read()), map_location="cpu")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=find_archive)
    parser.add_argument("later", type=find_archive)
    parser.add_argument("output", type=Path)
    parser.add_argument("--share", type=float, default=0.5, help="of the earlier model (default: %(default)s)")
    args = parser.parse_args()
    earlier, weights = weights_of(args.earlier), weights_of(args.later)
    for name, weight in weights.items():
        if weight.is_floating_point() and name in earlier and earlier[name].shape == weight.shape:
            weights[name] = weight.float().lerp(earlier[name].float(), args.share)
        elif name.endswith(".up.weight"):
            weights[name] = weight * (1 - args.share)
    torch.save(weights, written := io.BytesIO())
    args.output.write_bytes(rewritten(args.later, {"weights.th": lambda _: written.getvalue()}))


if __name__ == "__main__":
    main()
