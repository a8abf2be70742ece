"""Export a trained archive as a model that runs with no torch and no AllenNLP."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from entpas.commands import options
from entpas.errors import InputError
from entpas.loading import import_zoo
from entpas.pretrained import find_archive
from entpas.runtime.model_file import check_archive, is_exported

EXAMPLE = "entpas export runs/tuned/model.tar.gz tuned.entpas"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("archive", metavar="ARCHIVE", help="a model.tar.gz, or a shipped model's name")
    parser.add_argument(
        "file", type=options.path_to_write, metavar="FILE", help="the file to write, which --model then takes"
    )
    parser.add_argument(
        "--bits",
        type=int,
        choices=(32, 8),
        default=32,
        help="of a hub encoder's weights: 8 is about twice as fast, and changes a few answers (default: 32)",
    )
    options.add_packages(parser)


def run(args: Namespace) -> None:
    archive, file = find_archive(args.archive), Path(args.file)
    if is_exported(archive):
        raise InputError(str(archive), None, "this model is exported already")
    check_archive(archive)
    if file.exists() and not is_exported(file):
        raise InputError(str(file), None, "this exists, and is no exported model; write to another file")
    if not file.parent.is_dir():
        raise InputError(str(file), None, "its folder does not exist")
    import_zoo("export").export(archive, file, args.bits)
