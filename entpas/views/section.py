"""One document's part of a page: its text with marks on it, a legend, and a table of errors."""

import html
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True)
class Mark:
    """Marks may overlap."""

    span: tuple[int, int]
    name: str
    chain: int | None = None
    tip: Sequence[str] = ()
    """Lines to show while it is pointed at or focused."""
    links: Sequence[tuple[str, str]] = ()
    """The name of each mark to light up meanwhile, and its role."""
    is_wrong: bool = False


def escape(text: str) -> str:
    return html.escape(text).replace("\r", "&#13;")  # a parser would turn a bare one into a line feed


def render_section(
    title: str,
    language: str,
    text: str,
    marks: Sequence[Mark],
    legend: Sequence[str] = (),
    errors: Sequence[Sequence[str]] | None = None,
) -> str:
    """`legend` names each chain. `errors` is None where there are no gold labels."""
    chains = "".join(f'<li class="chain"{_hue(chain)}>{escape(name)}</li>' for chain, name in enumerate(legend))
    return (
        f'<section class="entpas" lang="{language}">\n<h2>{escape(title)}</h2>\n'
        f'<p class="text">{"".join(_pieces(text, marks))}</p>\n'
        + (f"<ul>{chains}</ul>\n" if chains else "")
        + ("" if errors is None else _error_table(errors))
        + "</section>\n"
    )


def _pieces(text: str, marks: Sequence[Mark]) -> Iterator[str]:
    waiting = sorted(marks, key=lambda mark: mark.span, reverse=True)
    covering: list[Mark] = []
    for start, end in pairwise(sorted({0, len(text), *(edge for mark in marks for edge in mark.span)})):
        while waiting and waiting[-1].span[0] <= start:
            covering.append(waiting.pop())
        covering = [mark for mark in covering if mark.span[1] > start]
        piece = escape(text[start:end])
        yield f"<span{_attributes(covering, start)}>{piece}</span>" if covering else piece


def _attributes(marks: Sequence[Mark], start: int) -> str:
    chain = next((mark.chain for mark in reversed(marks) if mark.chain is not None), None)
    classes = ["chain"] * (chain is not None) + ["wrong"] * any(mark.is_wrong for mark in marks)
    attributes = {"data-names": " ".join(mark.name for mark in marks), "class": " ".join(classes)}
    if active := next((mark for mark in reversed(marks) if mark.tip), None):
        tip = "\n".join(active.tip)
        attributes |= {"data-tip": tip, "data-links": json.dumps(active.links, ensure_ascii=False)}
        if active.span[0] == start:
            attributes |= {"tabindex": "0", "aria-description": tip}
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
    return written + ("" if chain is None else _hue(chain))


def _hue(chain: int) -> str:
    return f' style="--hue: {(45 + 137 * chain) % 360}"'  # steps of the golden angle stay apart


def _error_table(errors: Sequence[Sequence[str]]) -> str:
    if not errors:
        return '<table lang="en"><caption>No errors against the gold labels</caption></table>\n'
    rows = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>\n" for row in errors)
    header = '<tr lang="en"><th>word</th><th>question</th><th>found</th><th>gold</th></tr>'
    return f'<table><caption lang="en">Errors against the gold labels</caption>\n{header}\n{rows}</table>\n'
