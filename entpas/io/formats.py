"""Which format a file is in, by its ending alone."""

from collections.abc import Mapping

from entpas.errors import InputError
from entpas.io.sources import ending_of

RECORD_FORMATS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json", ".csv": "csv", ".tsv": "tsv"}
"""The formats that hold many documents, each with fields of its own."""

# These are known not to be plain prose. Where a language has a reader for one, that comes first.
_MARKUP = ".mhtml .xml .rtf .tex .yaml .yml .toml .ipynb .mbox .tmx .xlf .xliff"
_ANALYSES = ".knp .juman .jumanpp .conll .conllu"
_OFFICE = ".doc .odt .pages .xls .ods .ppt .pptx .odp .msg"
_PACKED = ".parquet .arrow .feather .sqlite .db .pkl .zip .tar .tgz .bz2 .xz .zst .7z .png .jpg .jpeg"
_NOT_PROSE = frozenset(f"{_MARKUP} {_ANALYSES} {_OFFICE} {_PACKED}".split())


def format_of(file_name: str, formats: Mapping[str, str]) -> str | None:
    """`formats` has the format of each ending that can be read. None is an ending that says nothing."""
    ending = ending_of(file_name)
    if ending in _NOT_PROSE and ending not in formats:
        problem = f"this command has no reader for {ending} files yet; save it as plain text"
        raise InputError(file_name, None, f"{problem}, or add --input text to read it as it is anyway")
    return formats.get(ending)
