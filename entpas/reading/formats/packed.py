"""What the formats that are not text share: their bytes, their limits, and how they fail."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from entpas.errors import InputError
from entpas.io.limits import MAX_PACKED_FILE
from entpas.io.sources import Source

_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"  # Office keeps an encrypted file in its old container, and not in a zip.


def content_of(source: Source) -> bytes:
    with source.open() as file:
        content = file.read(MAX_PACKED_FILE + 1)
    if len(content) > MAX_PACKED_FILE:
        raise InputError(source.name, None, f"this file is past the limit of {MAX_PACKED_FILE:,} bytes; split it")
    return content


@contextmanager
def refusing_damage(source: Source, file_format: str) -> Iterator[None]:
    """A library may fail on a damaged file with any error at all."""
    try:
        yield
    except (InputError, ImportError):
        raise
    except Exception as error:
        problem = f"this file is damaged, or is no {file_format} file ({str(error)[:200] or type(error).__name__})"
        raise InputError(source.name, None, problem) from error


def checked_archive(source: Source) -> io.BytesIO:
    """The bytes of a zip file that is safe to unpack. zipfile reads no more of a member than its stated size."""
    content = content_of(source)
    if content.startswith(_OFFICE_CONTAINER):
        problem = "this file has a password, or is in an old Office format; save it again with no password"
        raise InputError(source.name, None, f"{problem}, as .docx or .xlsx")
    members = zipfile.ZipFile(io.BytesIO(content)).infolist()
    if sum(member.file_size for member in members) > MAX_PACKED_FILE:
        raise InputError(source.name, None, f"this file unpacks past the limit of {MAX_PACKED_FILE:,} bytes; split it")
    if any(member.flag_bits & 1 for member in members):
        raise InputError(source.name, None, "this file is encrypted; save it again with no password")
    return io.BytesIO(content)
