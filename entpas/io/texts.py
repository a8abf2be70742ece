"""The texts that a Python program passes to a loaded model, checked so that a slip is named and never analysed."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from entpas.errors import NotTextError


def numbered_texts(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yields the id, `text-N`, and the text of each item. A wrong kind of collection is refused at once."""
    if isinstance(texts, str):
        texts = [texts]
    kind = type(texts).__name__
    # A table and a mapping can be iterated, but they give the names of their columns or their keys.
    if hasattr(type(texts), "columns") or hasattr(type(texts), "column_names"):
        raise _wrong_collection(f'a {kind}; pass its column of texts, such as table["text"]')
    if isinstance(texts, Mapping):
        raise _wrong_collection(f'a {kind}; pass its .values(), or the one that is the text, such as ["text"]')
    if isinstance(texts, bytes | bytearray | memoryview):
        raise _wrong_collection(f"{kind}; decode them first")
    try:
        items = iter(texts)
    except TypeError:
        raise _wrong_collection(_describe(texts)) from None
    return _checked(items)


def _checked(items: Iterator[Any]) -> Iterator[tuple[str, str]]:
    for number, text in enumerate(items, start=1):
        text_id = f"text-{number}"
        if not isinstance(text, str):
            problem = f"expected a string as item {number} (at position {number - 1}), not {_describe(text)}"
            if text is None or repr(text).lower() in ("nan", "<na>"):
                problem += '; leave out the missing values, or fill them with ""'
            raise NotTextError(text_id, None, problem)
        yield text_id, str(text)


def _wrong_collection(found: str) -> NotTextError:
    return NotTextError("texts", None, f"expected a string or an iterable of strings, not {found}")


def _describe(value: Any) -> str:
    return "None" if value is None else f"the {type(value).__name__} {reprlib.repr(value)}"
