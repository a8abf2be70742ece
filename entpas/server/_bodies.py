"""What a request may hold, and how it becomes a Source for the command line's readers."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from fastapi import HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field, field_validator
from starlette.datastructures import UploadFile

from entpas.io.sources import Source, check_encoding
from entpas.reading.documents import format_of

_USAGE = 'send {"text": "…"} or {"texts": ["…"]} as JSON, or a file in the form field "file"'
_STRING = {"type": "string"}


def _object_of(name: str, schema: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "object", "required": [name], "properties": {name: schema}, "additionalProperties": False}


BODY_SCHEMA = {
    "required": True,
    "content": {
        "application/json": {
            "schema": {"oneOf": [_object_of("text", _STRING), _object_of("texts", {"type": "array", "items": _STRING})]}
        },
        "multipart/form-data": {"schema": _object_of("file", _STRING | {"format": "binary"})},
    },
}


class Options(BaseModel):
    """The query of a request. Each has the meaning of the command line's option."""

    model_config = ConfigDict(extra="forbid")

    encoding: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    speaker_column: str | None = None
    sheet: str | None = None
    delimiter: Literal[",", ";"] = ","
    job: str | None = Field(None, max_length=64, description="A name of your choice, for `GET /progress/{job}`.")

    @field_validator("encoding")
    @classmethod
    def _known(cls, encoding: str | None) -> str | None:
        return encoding and check_encoding(encoding)


async def read_body(
    request: Request, options: Options, named: str | None, formats: Mapping[str, str]
) -> tuple[Source, str | None]:
    """The source and its format. `named` is the format that the request names, if it names one."""
    columns = options.model_dump(include={"text_column", "id_column", "speaker_column", "sheet"})
    if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        async with request.form(max_files=1) as form:
            if not isinstance(file := form.get("file"), UploadFile):
                raise HTTPException(400, _USAGE)
            source = Source(file.filename or "file", options.encoding, await file.read(), **columns)
        return source, named or format_of(source.name, formats)
    try:
        body = await request.json()
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"this is not JSON; {_USAGE}") from error
    match body:
        case {"text": str(text)} if len(body) == 1:
            source = Source("text", content=text.encode("utf-8", "surrogatepass"), **columns)
            return source, named or "text"
        case {"texts": list(texts)} if len(body) == 1 and all(isinstance(text, str) for text in texts):
            return Source("texts", content=json.dumps(texts).encode()), "json"
    raise HTTPException(400, _USAGE)
