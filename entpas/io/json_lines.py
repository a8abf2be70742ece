"""Records of the form `{"id", "text"}`, for either language, and the JSON lines that hold them and their results."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from entpas.errors import InputError
from entpas.io.limits import check_line, check_size
from entpas.io.sources import Line, Source, check_decoded

_NAMES_SHOWN = 30


class Record(NamedTuple):
    """A JSON object, or a row of a table."""

    id: str
    fields: dict[str, Any]
    line: int | None
    text_key: str = "text"
    has_own_id: bool = False


def read_json_lines(source: Source) -> Iterator[Record | InputError]:
    """A faulty line gives its error in place of a record."""
    for line in source.lines():
        try:
            yield _record_of_line(line, source)
        except InputError as error:
            yield error


def parse_record(line: Line, file_name: str) -> Record:
    return _record_of_line(line, Source(file_name))


def _record_of_line(line: Line, source: Source) -> Record:
    check_line(line.text, source.name, line.number)
    try:
        fields = json.loads(check_decoded(line.text, source.name, line.number))
    except (ValueError, RecursionError) as error:
        raise InputError(source.name, line.number, f"this line is not JSON: {getattr(error, 'msg', error)}") from error
    return make_record(fields, source, line.number, line.number)


def make_record(fields: Any, source: Source, line: int, position: int) -> Record:
    """A record with no id is named after its file and its `position` there."""
    if not isinstance(fields, dict):
        raise InputError(source.name, line, _expected_text(source.text_column or "text"))
    if source.id_column is not None and source.id_column not in fields:
        raise InputError(source.name, line, f'there is no "{source.id_column}"; the keys are {list_names(fields)}')
    text_key = _rename(fields, source.text_column, "text")
    own_id = fields.get(_rename(fields, source.id_column, "id"))
    record_id = f"{source.default_id}-{position}" if own_id in (None, "") else str(own_id)
    return Record(record_id, fields, line, text_key, own_id not in (None, ""))


def _rename(fields: dict[str, Any], chosen: str | None, usual: str) -> str:
    """Gives the field that the user chose its usual name, unless another field has that. Returns its name."""
    if chosen is None:
        return usual
    if usual in fields or chosen not in fields:
        return chosen
    fields[usual] = fields.pop(chosen)
    return usual


def text_of(record: Record, file_name: str) -> str:
    """The one check that a record has a text."""
    text = record.fields.get(record.text_key)
    if not isinstance(text, str):
        problem = _expected_text(record.text_key)
        if record.fields and record.text_key not in record.fields:
            problem += f"; its keys are {list_names(record.fields)}"
        raise InputError(file_name, record.line, problem)
    check_size(len(text), file_name, record.line)
    return text


def _expected_text(key: str) -> str:
    return f'expected an object with a string as its "{key}"'


def list_names(names: Iterable[str]) -> str:
    """Keys or columns, for a message."""
    shown = [f'"{name[:60]}"' for name in islice(names, _NAMES_SHOWN + 1)]
    if len(shown) > _NAMES_SHOWN:
        shown[-1] = "and more"
    return ", ".join(shown)


def pass_through(fields: Mapping[str, Any], result: Mapping[str, Any]) -> dict[str, Any]:
    """The result, and the input's other fields. Those whose keys the result has too are kept under `shadowed`."""
    record, shadowed = dict(result), {}
    for key, value in fields.items():
        if key == "id" and (value in (None, "") or str(value) == result.get(key)):
            record[key] = value  # An id keeps its type.
        elif key == "text" and value == result.get(key):
            continue
        elif key in result or key == "shadowed":
            shadowed[key] = value
        else:
            record[key] = value
    if shadowed:
        record["shadowed"] = shadowed
    return record


def dump_line(record: Mapping[str, Any]) -> str:
    """JSON has no NaN or infinity, so they become null, as pandas and JavaScript write them."""
    try:
        line = json.dumps(record, ensure_ascii=False, allow_nan=False)
    except ValueError:
        finite = json.loads(json.dumps(record), parse_constant=lambda _: None)
        line = json.dumps(finite, ensure_ascii=False)
    return escape_surrogates(line) + "\n"


def escape_surrogates(text: str) -> str:
    """UTF-8 cannot hold half of a surrogate pair."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")
