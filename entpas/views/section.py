"""One document's part of a page: its text with marks and notes, a legend, and tables.

A language says what to mark, and this module writes it as the elements that page.css and page.js expect. A note is
drawn by CSS from an attribute, so the text that is copied from the page is the user's own.
"""

import html
import json
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from entpas.reading.blocks import Prose

_COLOURS = 10
"""How many page.css has."""
_LEGEND_SHOWN = 10


class Answer(NamedTuple):
    """One line of a word's tooltip."""

    label: str
    text: str = ""
    probability: float | None = None
    remark: str = ""
    target: str | None = None
    """The name of the mark that it points to, which lights up and can be jumped to."""
    distance: str = ""
    """How far off that is: `3 sentences earlier`."""
    group: int | None = None
    wording: str = ""
    """For an argument, how it reads before its predicate: パンを."""
    acts: bool | None = None
    """Whether it is who really acts."""


class Mark(NamedTuple):
    """A stretch of the text. Marks may overlap."""

    span: tuple[int, int]
    name: str
    style: str = ""
    """Its classes in page.css, such as `mention`, `lane`, `asks` and `wrong`."""
    colour: int | None = None
    group: int | None = None
    """The index in the legend of the referent that it mentions."""
    probability: float | None = None
    answers: Sequence[Answer] = ()
    title: str = ""
    """What the list of a referent's actions calls it."""
    word: str | None = None
    """For a mark with no answers of its own, the name of the mark whose tooltip explains it."""


class Note(NamedTuple):
    """Words of ours in the text, such as an omitted argument."""

    offset: int
    text: str
    style: str
    word: str
    """The name of the mark whose tooltip explains it."""
    colour: int | None = None
    group: int | None = None
    probability: float | None = None


class Group(NamedTuple):
    """A referent in the legend."""

    name: str
    colour: int
    mentions: int
    omissions: int


class Cell(NamedTuple):
    text: str
    target: str | None = None
    """The name of a mark to jump to."""
    colour: int | None = None
    probability: float | None = None


def escape(text: str) -> str:
    return html.escape(text).replace("\r", "&#13;")  # a parser would turn a bare one into a line feed


def choose_colours(offsets: Sequence[Sequence[int]]) -> list[int]:
    """A colour for each list of offsets, in turn: the one whose nearest use so far is farthest away."""
    uses: list[list[int]] = [[] for _ in range(_COLOURS)]
    colours = []
    for own in offsets:
        distances = [min(_distance(offset, used) for offset in own) for used in uses]
        colours.append(distances.index(max(distances)))
        for offset in own:
            insort(uses[colours[-1]], offset)
    return colours


def _distance(offset: int, others: Sequence[int]) -> float:
    place = bisect_left(others, offset)
    return min((abs(offset - other) for other in others[max(0, place - 1) : place + 1]), default=float("inf"))


def render_section(
    title: str,
    language: str,
    text: str,
    marks: Sequence[Mark],
    notes: Sequence[Note] = (),
    legend: Sequence[Group] = (),
    tables: Sequence[str] = (),
    prose: Prose | None = None,
) -> str:
    """With the `prose` of a format, the page shows that, and not the file's tags or times."""
    if prose:
        text = prose.text
        marks = [mark._replace(span=(prose.offset_of(mark.span[0]), prose.offset_of(mark.span[1]))) for mark in marks]
        notes = [note._replace(offset=prose.offset_of(note.offset)) for note in notes]
    return (
        f'<section lang="{language}">\n<header><h2>{escape(title)}</h2></header>\n{_render_legend(legend)}'
        f'<p class="text roving">{"".join(_render_text(text, marks, notes))}</p>\n{"".join(tables)}</section>\n'
    )


def render_table(style: str, caption: str, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    """The caption and the header are English, and the cells are in the document's language."""
    lines = ["".join(f'<th lang="en">{escape(name)}</th>' for name in header)] if rows else []
    tab_index = 0
    for row in rows:
        line = ""
        for cell in row:
            content = escape(cell.text)
            if cell.target:
                content = f"<button{_attributes({'data-jump': cell.target, 'tabindex': tab_index})}>{content}</button>"
                tab_index = -1
            line += f"<td{_attributes(_appearance('', cell.colour, None, cell.probability))}>{content}</td>"
        lines.append(line)
    body = "".join(f"<tr>{line}</tr>\n" for line in lines)
    table = f'<table><caption lang="en">{escape(caption)}</caption>\n{body}</table>'
    return f'<div class="table roving {style}">{table}</div>\n'


def render_errors(errors: Sequence[Sequence[Cell]]) -> str:
    caption = "Errors against the gold labels" if errors else "No errors against the gold labels"
    return render_table("errors", caption, ("word", "question", "found", "gold"), errors)


def _render_legend(legend: Sequence[Group]) -> str:
    buttons = []
    for number, group in enumerate(legend):
        attributes = _appearance("referent", group.colour, number, None) | {"tabindex": -1 if number else 0}
        attributes |= {"aria-pressed": "false", "hidden": "" if number >= _LEGEND_SHOWN else None}
        counts = [f"{group.mentions}×"] if group.mentions else []
        if group.omissions:
            counts.append(f"{group.omissions} omitted")
        content = f'<span class="name">{escape(group.name)}</span> <small lang="en">{", ".join(counts)}</small>'
        buttons.append(f"<button{_attributes(attributes)}>{content}</button>")
    if len(legend) > _LEGEND_SHOWN:
        buttons.append(f'<button class="more" lang="en" tabindex="-1">{len(legend) - _LEGEND_SHOWN} more</button>')
    return f'<div class="legend roving">{"".join(buttons)}</div>\n' if legend else ""


def _render_text(text: str, marks: Iterable[Mark], notes: Iterable[Note]) -> Iterator[str]:
    """A mark is one element where it can be. A note, or the end of a mark that it crosses, cuts it into several."""
    starting: defaultdict[int, list[Mark]] = defaultdict(list)
    notes_at: defaultdict[int, list[Note]] = defaultdict(list)
    edges = {0, len(text), len(text) + 1}
    for mark in marks:
        if mark.span[0] < mark.span[1]:
            starting[mark.span[0]].append(mark)
            edges.update(mark.span)
    for note in notes:
        notes_at[note.offset].append(note)
    open_marks: list[Mark] = []
    tab_index = 0  # a whole text is one tab stop, and the arrow keys move it
    for start, end in pairwise(sorted(edges | notes_at.keys())):
        kept = 0
        while start not in notes_at and kept < len(open_marks) and open_marks[kept].span[1] > start:
            kept += 1
        yield "</span>" * (len(open_marks) - kept)
        yield from map(_render_note, notes_at.get(start, ()))
        opening = [mark for mark in open_marks[kept:] if mark.span[1] > start] + starting.get(start, [])
        open_marks[kept:] = sorted(opening, key=lambda mark: (-mark.span[1], not mark.answers))
        for mark in open_marks[kept:]:
            attributes = {"data-mark": mark.name} | _appearance(mark.style, mark.colour, mark.group, mark.probability)
            if mark.answers and mark.span[0] == start:
                attributes |= {"tabindex": tab_index, "data-title": mark.title or None, "data-tip": _tip(mark)}
                tab_index = -1
            else:
                attributes |= {"data-word": mark.name if mark.answers else mark.word}
            yield f"<span{_attributes(attributes)}>"
        yield escape(text[start:end])


def _render_note(note: Note) -> str:
    attributes = _appearance(f"note {note.style}", note.colour, note.group, note.probability)
    return f"<span{_attributes(attributes | {'data-word': note.word, 'data-text': note.text})}></span>"


def _tip(mark: Mark) -> str:
    answers = []
    for answer in mark.answers:
        rounded = answer._replace(probability=answer.probability and round(answer.probability, 4))
        answers.append({key: value for key, value in rounded._asdict().items() if value not in (None, "")})
    return json.dumps(answers, ensure_ascii=False, separators=(",", ":"))


def _appearance(style: str, colour: int | None, group: int | None, probability: float | None) -> dict[str, object]:
    rounded = None if probability is None else round(probability, 4)
    return {"class": style or None, "data-colour": colour, "data-group": group, "data-probability": rounded}


def _attributes(attributes: dict[str, object]) -> str:
    return "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items() if value is not None)
