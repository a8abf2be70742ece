"""Reads prose as a person does: without its marks, in paragraphs whose wrapped lines are joined, and in turns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum

from entpas.reading.blocks import Block, Edit, Kind, Name, Prose, Style
from entpas.reading.furniture import drop_furniture
from entpas.reading.lines import Line, find_lines
from entpas.reading.plain import drop_marks
from entpas.reading.wrapping import BROKEN_WORD, find_full

_STOP = re.compile(r"[。．]|\.$")
_INTERVIEWER = ("――", "──", "——")


class Break(Enum):
    """What the page says of the end of a line."""

    HARD = "its writer may have ended it"
    MARGIN = "it reaches the margin, or a page break has cut it"
    SOFT = "it is only layout, in a text whose sentences have stops"
    PAUSE = "it is only layout, in a text whose sentences have none"


class Language:
    """What reading needs to know of one."""

    def find_marks(self, text: str) -> Iterable[Edit]:
        """Such as ruby and the marks of footnotes, in order."""
        raise NotImplementedError

    def find_names(self, lines: Sequence[Line], style: Style) -> list[tuple[Name, ...]]:
        """The speaker's label that opens each line, if one does, and any addressees after it."""
        return [()] * len(lines)

    def is_cut(self, line: str, following: str) -> bool:
        """Whether the words alone show that a line goes on in the next."""
        raise NotImplementedError

    def join(self, line: Line, following: str, end: Break, opens_paragraph: bool) -> str | None:
        """What stands between two lines of one paragraph, or None if the paragraph ends."""
        raise NotImplementedError

    def ends_turn(self, line: Line) -> bool:
        """Whether a labelled line is plainly all that its speaker says."""
        return False


def read_paragraphs(prose: Prose, language: Language) -> Prose:
    """Each block of the result is a paragraph: a line as its writer ended it."""
    prose = drop_marks(prose)
    prose = prose.edited(language.find_marks(prose.text))
    lines = list(find_lines(prose))
    if prose.style is Style.PLAIN:
        lines = drop_furniture(lines, language.is_cut)
    _take_labels(lines, prose, language)

    blocks: list[Block] = []
    edits = []
    turns = 0
    speaker, before = "", Line(0, "", kind=Kind.HEADING)
    for line, end in zip(lines, _find_breaks(lines, prose.style), strict=True):
        own_speaker = prose.text[slice(*line.names[0].name)] if line.names else None
        may_join = end and before.kind is not Kind.HEADING and line.kind is Kind.PARAGRAPH and before.text and line.text
        if end and may_join and (not line.names or (prose.style is Style.CUES and own_speaker == speaker)):
            glue = language.join(before, line.text, end, blocks[-1].start == before.start)
            if glue is not None:
                rest = line.text.lstrip()
                is_broken = BROKEN_WORD.fullmatch(before.text[-2:] + rest[0]) is not None
                edits.append(Edit(before.end - is_broken, line.end - len(rest), "" if is_broken else glue))
                blocks[-1], before = blocks[-1]._replace(end=line.end), line
                continue

        turn = blocks[-1].turn if blocks else None
        is_question = bool(speaker) and turn is not None and line.text.startswith(_INTERVIEWER)
        is_other_voice = is_question or (prose.style is Style.CUES and line.kind is Kind.ITEM)
        if line.names or is_other_voice or (line.turn and line.turn != before.turn):
            turn, turns, speaker = turns, turns + 1, own_speaker or ""
        elif not line.turn and _ends_labelled_turn(before, line, language):
            turn = None
        section = blocks[-1].section + line.follows_blank if blocks else 0
        blocks.append(Block(line.start, line.end, line.kind, turn, line.names, section))
        opening = line.names[0].span[0] if line.names else line.start
        if (gap := prose.text[before.end : opening]).strip() or (line.follows_blank and gap.count("\n") < 2):
            edits.append(Edit(before.end, opening, "\n\n" if line.follows_blank else "\n"))
        before = line
    if prose.text[before.end :].strip():
        edits.append(Edit(before.end, len(prose.text)))
    return replace(prose, blocks=blocks).edited(edits)


def _take_labels(lines: Sequence[Line], prose: Prose, language: Language) -> None:
    """Within a turn that has a speaker, or in a quoted mail, a name and a colon are only text."""
    named = {line.turn for line in lines if line.names}
    free = [line for line in lines if not line.turn or (prose.style is Style.CUES and line.turn not in named)]
    for line, names in zip(free, language.find_names(free, prose.style), strict=True):
        if names:
            start = names[-1].span[1]
            line.names, line.marks = names, line.marks + line.text[: start - line.start]
            line.start, line.text = start, line.text[start - line.start :]


def _find_breaks(lines: Sequence[Line], style: Style) -> list[Break | None]:
    """The one before each line, or None where no paragraph can go on."""
    runs: list[list[str]] = []
    for line in lines:
        if not runs or line.follows_blank or line.opens_block:
            runs.append([])
        runs[-1].append(line.marks + line.text)
    stops = [[bool(_STOP.search(text)) for text in run] for run in runs]
    if style is Style.FLOWING:
        have_stops = [is_stopped for run in stops for is_stopped in [any(run)] * len(run)]
    else:
        have_stops = [3 * sum(map(sum, stops)) >= len(lines)] * len(lines)
    breaks: list[Break | None] = [None] if lines else []
    for before, line, is_full, has_stops in zip(lines, lines[1:], find_full(runs), have_stops, strict=False):
        if line.follows_blank or (style is not Style.CUES and (line.opens_block or line.turn != before.turn)):
            breaks.append(None)
        elif style in (Style.CUES, Style.FLOWING) or line.is_timed:
            breaks.append(Break.SOFT if has_stops else Break.PAUSE)
        else:
            breaks.append(Break.MARGIN if is_full or before.goes_on else Break.HARD)
    return breaks


def _ends_labelled_turn(before: Line, line: Line, language: Language) -> bool:
    stands_apart = line.follows_blank or line.kind is not Kind.PARAGRAPH or before.kind is Kind.HEADING
    return bool(stands_apart or before.turn or (before.names and language.ends_turn(before)))
