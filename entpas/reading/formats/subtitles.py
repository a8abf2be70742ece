"""SubRip, WebVTT and ASS subtitles. Their libraries keep no offsets, and a file must come back as it went in."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from entpas.errors import InputError
from entpas.reading.blocks import Prose, Span, Style
from entpas.reading.formats.building import ProseBuilder
from entpas.reading.formats.html import escape

_PAUSE = 2.0  # seconds; no sentence runs over a longer one
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?"
_TIMING = re.compile(rf"\s*({_TIME})\s*-->\s*({_TIME})")
_TAG = r"""
    <v(?:\.[^\s<>]*)?[ \t]+(?P<voice>[^<>\r\n]*[^<>\s])\s*> | (?P<ruby><ruby>) | <rt>[^<]*
    | </?[a-z][^<>\r\n]*> | <\d[\d:.]+> | \{\\[^{}\r\n]*\} | [→➡]\ufe0f?(?=[ \t]*\r?$)"""
_SRT_MARK = re.compile(_TAG, re.VERBOSE | re.IGNORECASE | re.MULTILINE)
_VTT_MARK = re.compile(rf"{_TAG} | (?P<entity>&\#?\w{{1,32}};)", _SRT_MARK.flags)
_ASS_MARK = re.compile(
    r"\{[^{}]*\\p[1-9][^{}]*\}[^{]*|\{[^{}]*\}|(?P<line_break>\\[Nn])|(?P<space>\\h)|[→➡]$"  # \p opens a drawing
)
_ASS_FIELDS = ["layer", "start", "end", "style", "name", "marginl", "marginr", "marginv", "effect", "text"]


class _Cue(NamedTuple):
    times: tuple[str, str]
    text: Span
    name: Span = (0, 0)


def read_srt(text: str) -> Prose:
    return _read(text, _timed_cues(text, is_vtt=False), _SRT_MARK).of_file()


def read_vtt(text: str) -> Prose:
    return _read(text, _timed_cues(text, is_vtt=True), _VTT_MARK).of_file(escape)


def read_ass(text: str) -> Prose:
    return _read(text, _ass_cues(text), _ASS_MARK).of_file()


def _read(text: str, cues: Iterator[_Cue], marks: re.Pattern[str]) -> ProseBuilder:
    builder, shown_until = ProseBuilder(Style.CUES), 0.0
    for cue in cues:
        builder.start_block(is_turn=True, opens_section=abs(_seconds(cue.times[0]) - shown_until) > _PAUSE)
        shown_until = _seconds(cue.times[1])
        if name := text[slice(*cue.name)]:
            builder.add_name(name, cue.name)
            builder.add_outside(" ")
        done, end = cue.text
        for mark in marks.finditer(text, done, end):
            builder.add(text[done : mark.start()], (done, mark.start()))
            done = mark.end()
            if mark.lastgroup == "voice":
                builder.start_block(is_turn=True)
                builder.add_name(html.unescape(mark["voice"]), mark.span("voice"))
                builder.add_outside(" ")
            elif mark.lastgroup == "ruby":
                builder.open_mark(mark.start())
            elif mark.lastgroup:
                read = {"line_break": "\n", "space": " "}.get(mark.lastgroup) or html.unescape(mark[0])
                builder.add(read, mark.span())
        builder.add(text[done:end], (done, end))
    return builder


def _seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return sum(float(part) * 60**place for place, part in enumerate(parts))


def _timed_cues(text: str, is_vtt: bool) -> Iterator[_Cue]:
    """A cue's text runs to the next cue's number or times. In WebVTT a blank line ends it, since notes may follow."""
    lines = [(number, line) for number, line in enumerate(_LINE.finditer(text), start=1) if line[1].strip()]
    cue, last_number, has_cues = None, 0, False
    for position, (number, line) in enumerate(lines):
        following = lines[position + 1][1][1] if position + 1 < len(lines) else ""
        is_counter = line[1].strip("\ufeff \t").isdecimal() and "-->" in following
        timing = _TIMING.match(line[1])
        if not timing and re.match(r"\s*\d+:\d.*->|.*-->\s*\d+:\d", line[1][:200]):
            raise InputError("", number, "these are not a cue's times; write them as 00:01:02,500 --> 00:01:04,000")
        if cue and (timing or is_counter or (is_vtt and number > last_number + 1)):
            yield cue
            cue = None
        if timing:
            cue, has_cues = _Cue((timing[1], timing[2]), (line.end(), line.end())), True
        elif cue:
            cue = cue._replace(text=(cue.text[0], line.end(1)))
        last_number = number
    if cue:
        yield cue
    if lines and not has_cues and not lines[0][1][1].startswith("WEBVTT"):
        raise InputError("", lines[0][0], "this file has no cue; if it is plain text, add --input text")


def _ass_cues(text: str) -> Iterator[_Cue]:
    fields, has_events = _ASS_FIELDS, False
    for number, line in enumerate(_LINE.finditer(text), start=1):
        key, _, rest = line[1].partition(":")
        key = key.strip().lower()
        has_events = has_events or key in ("[events]", "dialogue")
        if key == "format" and "text" in (named := "".join(rest.lower().split()).split(",")):
            fields = ["name" if field == "actor" else field for field in named]
        elif key == "dialogue":
            spans, start = {}, line.end(1) - len(rest)
            for field, cell in zip(fields, rest.split(",", len(fields) - 1), strict=False):
                first = start + len(cell) - len(cell.lstrip())
                spans[field] = first, first + len(cell.strip())
                start += len(cell) + 1
            shown, hidden = (text[slice(*spans.get(field, (0, 0)))] for field in ("start", "end"))
            if "text" not in spans or not (re.fullmatch(_TIME, shown) and re.fullmatch(_TIME, hidden)):
                raise InputError("", number, f"this Dialogue line needs the fields {', '.join(fields)}")
            yield _Cue((shown, hidden), spans["text"], spans.get("name", (0, 0)))
    if text.strip() and not has_events:
        raise InputError("", 1, "this file has no [Events]; if it is plain text, add --input text")
