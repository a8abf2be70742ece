"""The frame around the sections: styles, controls and a script, with nothing to fetch.

Output streams, so the frame is written before any document is known. The script builds the list of contents.
"""

from functools import cache
from pathlib import Path

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>entpas</title>
<link rel="icon" href="data:,">
"""
_CONTROLS = """<div class="controls" lang="en">
<label><input type="checkbox" name="notes" checked autocomplete="off"> <span class="for-ja">Added words</span>\
<span class="for-es">Antecedents</span></label>
<label>Probability ≥ <output>0.00</output> \
<input type="range" name="threshold" aria-label="Least probability" \
min="0" max="1" step="0.05" value="0" autocomplete="off"></label>
</div>
"""
_HINT = """<p class="hint">Point at an underlined word to see what it refers to.\
<span class="for-ja"> Click a name to follow it through the text.</span>\
<span class="for-keyboard"> Keys: Tab to a text, ← → between its words, Enter for their links, Escape to close.</span>\
</p>
"""
PAGE_END = "</main>\n</html>\n"


def page_start() -> str:
    return f'{_HEAD}{_assets()}<main class="entpas">\n{_CONTROLS}{_HINT}'


def notebook_view(section: str) -> str:
    """Each result in a notebook has controls of its own."""
    return f'{_assets()}<div class="entpas">\n{_CONTROLS}{section}</div>\n'


@cache
def _assets() -> str:
    style, script = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    return f"<style>\n{style}</style>\n<script>\n{script}</script>\n"
