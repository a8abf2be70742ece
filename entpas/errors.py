"""Errors whose message is all that a user needs, and the one way to notice a missing package."""

import importlib
from types import ModuleType

# AllenNLP's own pins have no wheels for today's Pythons, so the extra lists what it needs, and this adds AllenNLP.
_AFTER_THE_EXTRA = {"train": " && pip install --no-deps allennlp"}


class EntpasError(Exception):
    """The base of every error that the `entpas` command reports without a traceback."""


class ModelError(EntpasError):
    """A model cannot be found or loaded."""


class MissingPackageError(ModelError):
    """An optional package is not installed. The message has the line that installs it."""


class SettingError(EntpasError, ValueError):
    """A Python program gave a setting a value that could only give no answers."""


class FaultyInputsError(EntpasError):
    """Ends a run in which some documents failed, each with a message of its own."""

    def __str__(self) -> str:
        return f"{self.args[0]:,} of the inputs had faults, and any others were written"


class InputError(EntpasError):
    """A fault in a user's file, at a line of it where one is known."""

    def __init__(self, source: str, line: int | None, problem: str) -> None:
        super().__init__(source, line, problem)
        self.source = source
        self.line = line
        self.problem = problem

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.problem}"


class NotTextError(InputError, TypeError):
    """A Python program passed something else where texts were expected."""


def import_extra(name: str, extra: str) -> ModuleType:
    """Imports a module that needs one of entpas's extras, or says how to install that."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        missing = (error.name or name).partition(".")[0]
        if missing == "entpas":
            raise
        line = f"pip install {_requirement(extra)}{_AFTER_THE_EXTRA.get(extra, '')}"
        raise MissingPackageError(f"this needs {missing}, which is in the extra {extra}; run: {line}") from error


def _requirement(extra: str) -> str:
    """Names the path or URL that entpas was installed from, as pip recorded it (PEP 610)."""
    # These take longer to import than all the rest of the command line.
    import json
    from importlib import metadata
    from urllib.parse import urlparse
    from urllib.request import url2pathname

    try:
        origin = json.loads(metadata.distribution("entpas").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    if "url" not in origin:
        return f'"PATH_OR_URL[{extra}]"'
    url = origin["url"]
    if "vcs_info" in origin:
        url = f"{origin['vcs_info']['vcs']}+{url}@{origin['vcs_info']['commit_id']}"
    if origin.get("dir_info", {}).get("editable"):
        return f'-e "{url2pathname(urlparse(url).path)}[{extra}]"'
    return f'"entpas[{extra}] @ {url}"'
