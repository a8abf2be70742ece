"""Keep the models loaded, and answer over HTTP and in a page for the browser."""

import ipaddress
import json
import socket
import tarfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from entpas.commands import options
from entpas.errors import EntpasError, ModelError, import_extra
from entpas.pretrained import DEFAULT_ELLO_MODEL, DEFAULT_MODEL, find_model
from entpas.runtime.model_file import is_exported, read_manifest
from entpas.streaming.process import report

EXAMPLE = "entpas serve --model accurate"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=_port, default=8000, metavar="N", help="0 is any that is free (default: 8000)")
    description = f"the default model of its language; give it twice for both ({DEFAULT_MODEL}, {DEFAULT_ELLO_MODEL})"
    parser.add_argument("--model", action="append", default=[], dest="models", metavar="NAME|FILE", help=description)
    options.add_device(parser)
    options.add_stages(parser)
    options.add_pronouns(parser)
    options.add_min_probability(parser)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"expected a number from 0 to 65535, not {text!r}")
    return int(text)


def run(args: Namespace) -> None:
    uvicorn, server = import_extra("uvicorn", "serve"), import_extra("entpas.server._app", "serve")
    chosen = {_is_japanese(model): model for model in args.models}
    japanese = options.japanese_model(Namespace(**vars(args), model=chosen.get(True, DEFAULT_MODEL)))
    ello = options.ello_model(Namespace(**vars(args), model=chosen.get(False, DEFAULT_ELLO_MODEL)))
    family = socket.AF_INET6 if ":" in args.host else socket.AF_INET
    try:
        listener = socket.create_server((args.host, args.port), family=family)
    except OSError as error:
        raise EntpasError(f"cannot listen on {args.host}, port {args.port}: {error.strerror}") from error
    address, port = listener.getsockname()[:2]
    name = f"[{address}]" if family == socket.AF_INET6 else address
    hosts = frozenset({name, "localhost", args.host.lower()}) if ipaddress.ip_address(address).is_loopback else None
    app = server.make_app(japanese, ello, hosts)
    report(f"open http://{name}:{port}/ in a browser; Ctrl-C stops the server")
    config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([listener])


def _is_japanese(model: str) -> bool:
    """It is read off the file, since a model is loaded only when it is first needed."""
    path = find_model(model)
    if is_exported(path):
        return read_manifest(path)["description"]["kind"] == "japanese"
    try:
        with tarfile.open(path / "model.tar.gz" if path.is_dir() else path) as archive:
            return "cases" in json.load(archive.extractfile("config.json"))["model"]  # type: ignore[arg-type]
    except (tarfile.TarError, EOFError, KeyError, ValueError) as error:
        raise ModelError(f"{model}: this is neither an exported model nor an archive") from error
