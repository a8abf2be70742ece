"""Reads the marks of data/scenes, which its README describes."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_PERSON = "[A-IU?]"
_MARK = re.compile(
    rf"\{{(?P<mention>[^{{}}\n]*)\}}|\[(?P<omitted>[^\[\]\n]*)\]|(?P<speaker>{_PERSON})>(?P<addressee>{_PERSON})?"
)
_CASES = {"": "ガ", "が": "ガ", "を": "ヲ", "に": "ニ"}


class Scene(NamedTuple):
    """Each mark is kept under the offset of the character that it is about."""

    id: str
    genre: str
    text: str
    mentions: dict[int, str]
    quotes: dict[int, tuple[str, str | None]]
    omitted: dict[int, dict[str, str]]
    """For each case, a person's letter or a noun."""


def read_scenes(file: Path) -> Iterator[Scene]:
    for number, part in enumerate(re.split("^=== *", file.read_text("utf-8"), flags=re.MULTILINE)[1:], start=1):
        genre, _, marked = part.partition("\n")
        yield _read_scene(f"{file.stem}-{number}", genre.strip(), marked.strip("\n"))


def _read_scene(scene_id: str, genre: str, marked: str) -> Scene:
    scene = Scene(scene_id, genre, _MARK.sub("", marked), {}, {}, {})
    removed = 0
    for mark in _MARK.finditer(marked):
        offset = mark.start() - removed
        removed += len(mark[0])
        if mark["speaker"]:
            scene.quotes[offset] = mark["speaker"], mark["addressee"]
        elif mark["omitted"]:
            slots = (slot.rpartition("=") for slot in mark["omitted"].split())
            scene.omitted[offset - 1] = {_CASES[particle]: word for particle, _, word in slots if particle in _CASES}
        elif re.fullmatch("[A-IU]", mark["mention"] or ""):
            scene.mentions[offset - 1] = mark["mention"]
    return scene
