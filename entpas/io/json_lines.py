"""JSON lines of the form `{"id", "text"}`, for either language."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from entpas.errors import InputError
from entpas.io.limits import check_size
from entpas.io.sources import Line, check_decoded, without_gz


class Record(NamedTuple):
    id: str
    fields: dict[str, Any]
    line: int | None


def parse_record(line: Line, source: str) -> Record:
    """A line with no id is named after its file and number."""
    number = line.number
    try:
        fields = json.loads(check_decoded(line.text, source, number))
    except (ValueError, RecursionError) as error:
        raise InputError(source, number, f"this line is not JSON: {getattr(error, 'msg', error)}") from error
    if not isinstance(fields, dict):
        raise InputError(source, number, 'expected an object with a string as its "text"')
    return Record(str(fields["id"]) if "id" in fields else f"{without_gz(source).stem}-{number}", fields, number)


def text_of(record: Record, source: str) -> str:
    if not isinstance(text := record.fields.get("text"), str):
        raise InputError(source, record.line, 'expected an object with a string as its "text"')
    check_size(len(text), source, record.line)
    return text


def pass_through(fields: Mapping[str, Any], result: Mapping[str, Any]) -> dict[str, Any]:
    """The result, and the input's other fields. An id keeps its type."""
    return {**result, **{key: value for key, value in fields.items() if key == "id" or key not in result}}


def dump_line(record: Mapping[str, Any]) -> str:
    return escape_surrogates(json.dumps(record, ensure_ascii=False)) + "\n"


def escape_surrogates(text: str) -> str:
    """UTF-8 cannot hold half of a surrogate pair."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")
