"""A .json file of documents: an array of objects or strings, or objects one after another."""

import json
import re
from collections.abc import Iterator
from typing import Any

from entpas.errors import InputError
from entpas.io.json_lines import Record, make_record
from entpas.io.limits import MAX_JSON_FILE
from entpas.io.sources import Source, check_decoded

_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


def read_json_array(source: Source) -> Iterator[Record | InputError]:
    """A faulty item gives its error in place of a record. Malformed JSON ends the file."""
    text = source.head(MAX_JSON_FILE)
    if len(text) > MAX_JSON_FILE:
        problem = f"this file is past the limit of {MAX_JSON_FILE:,} characters; save it as JSON lines, which have none"
        raise InputError(source.name, None, problem)
    line, counted = 1, 0
    try:
        for position, (item, start, end) in enumerate(_items(text), start=1):
            line += text.count("\n", counted, start)
            counted = start
            fields = {source.text_column or "text": item} if isinstance(item, str) else item
            try:
                check_decoded(text[start:end], source.name, line)
                yield make_record(fields, source, line, position)
            except InputError as error:
                yield error
    except (ValueError, RecursionError) as error:
        check_decoded(text[counted:], source.name, line)  # A wrong encoding is the likelier cause.
        problem = f"malformed JSON: {getattr(error, 'msg', error)}"
        raise InputError(source.name, getattr(error, "lineno", line), problem) from error


def _items(text: str) -> Iterator[tuple[Any, int, int]]:
    """Yields each document with its span. `json.loads` would keep no places, and lose them all for one fault."""
    offset = _after_space(text, 0)
    while offset < len(text):
        if text[offset] == "[":
            offset = _after_space(text, offset + 1)
            while not text.startswith("]", offset):
                item, end = _DECODER.raw_decode(text, offset)
                yield item, offset, end
                offset = _after_space(text, end)
                if text.startswith(",", offset):
                    offset = _after_space(text, offset + 1)
                elif not text.startswith("]", offset):
                    raise json.JSONDecodeError("Expecting ',' or ']'", text, offset)
            end = offset + 1
        else:
            item, end = _DECODER.raw_decode(text, offset)
            yield item, offset, end
        offset = _after_space(text, end)


def _after_space(text: str, offset: int) -> int:
    space = _SPACE.match(text, offset)
    return space.end() if space else offset
