"""The frame around the sections: styles and a script, with nothing to fetch."""

from pathlib import Path

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>entpas</title>
<link rel="icon" href="data:,">
"""
_HINT = '<p class="entpas hint">Point at an underlined word, or tab to it, to see what it refers to.</p>\n'
PAGE_END = "</html>\n"


def page_start() -> str:
    return _HEAD + _assets() + _HINT


def notebook_view(section: str) -> str:
    return _assets() + section


def _assets() -> str:
    style, script = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    return f"<style>\n{style}</style>\n<script>\n{script}</script>\n"
