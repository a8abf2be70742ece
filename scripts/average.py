"""Write an archive whose weights lie between those of a model and of the earlier one that it was trained from.

That keeps much of what each is good at (Wortsman et al. 2022). What only the later model has stays as it is.
"""

import io
import tarfile
from argparse import ArgumentParser
from pathlib import Path

import torch

from entpas.pretrained import find_archive


def weights_of(archive: Path) -> dict[str, torch.Tensor]:
    with tarfile.open(archive) as members:
        return torch.load(io.BytesIO(members.extractfile("weights.th").read()), map_location="cpu")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=find_archive)
    parser.add_argument("later", type=find_archive)
    parser.add_argument("output")
    parser.add_argument("--share", type=float, default=0.5, help="of the earlier model (default: %(default)s)")
    args = parser.parse_args()
    earlier, weights = weights_of(args.earlier), weights_of(args.later)
    for name, weight in weights.items():
        if weight.is_floating_point() and name in earlier and earlier[name].shape == weight.shape:
            weights[name] = weight.float().lerp(earlier[name].float(), args.share)
    torch.save(weights, written := io.BytesIO())
    with tarfile.open(args.later) as later, tarfile.open(args.output, "w:gz") as output:
        for member in filter(tarfile.TarInfo.isfile, later):
            content = written.getvalue() if member.name == "weights.th" else later.extractfile(member).read()
            member.size = len(content)
            output.addfile(member, io.BytesIO(content))


if __name__ == "__main__":
    main()
