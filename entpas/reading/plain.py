"""The marks of plain text in any language, and what in any prose is one word that must never be changed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from entpas.reading.blocks import Edit, Prose, Style

_DATE = r"\d{2,4}[/.-]\d{1,2}[/.-]\d{1,2},?[ T]"
CLOCK = rf"(?:{_DATE})?" + r"(?:午[前後][ ]?)?\d{1,2}[:：]\d\d(?:[:：]\d\d)?(?:[.,]\d{1,3})?(?:[ ]?[AP]M)?"

# Every repeat is bounded, or stops at the next mark of its kind, so that time is linear.
_MARK = re.compile(
    r"""(?=[<`*_~])  # a quick test that spares most characters the rest
    (?: <!--(?:(?!<!--).)*?--> | <(?:!doctype|\?xml)[^<>]{0,500}>
      | <(?P<element>script|style|svg|rt|rp)\b[^<>]*>(?:(?!<(?P=element)\b).)*?</(?P=element)>
      | <(?P<line_break>br)\s?/?>(?:\r?\n)? | </?(?P<block>p|div|li|tr|td|th|h[1-6r]|title)(?:\s[^<>]*)?/?>
      | <(?:https?|mailto):[^\s<>|]{1,2000}\|(?P<anchor>[^<>\n]{1,300})>  # a link in Slack
      | </[a-z][\w-]{0,20}> | <(?P<tag>[a-z][a-z0-9-]{0,20})(?P<attributes>(?:\s[\w:\s-]{1,50})?=[^<>]*|\s?/)?>
      | ^```(?!`)(?:(?!```).)*```
      | (?P<code>`[^`\n]{1,500}`)
      | (?<![0-9a-zà-ÿ*_(（])(?P<sign>\*{1,3}|__|~~|(?<!\S)[_~])(?=[^\s*_~])
        (?P<stressed>[^\n]{0,300}?[^\s*])(?P=sign)(?![0-9a-z])
    )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_END_TAG = re.compile(r"</([a-z][a-z0-9-]{0,20})>", re.IGNORECASE)
_PAUSE = re.compile(
    rf"""(?<![0-9A-Za-z]):(?=[0-9+-]{{0,2}}[a-z]|[+-]1)[a-z0-9_+-]{{2,40}}:  # an emoji's code
    | &(?:nbsp|emsp|ensp|\#160);
    | (?<=\S)[ ]?\[{CLOCK}\](?=[ ]?\S)  # a time in the middle of a line
    | (?:\A|\r?\n\r?\n)\d+(?=\r?\n{CLOCK}[ ]-->)  # the number of a subtitle""",
    re.VERBOSE,
)
_WIDE_WORD = r"[一-鿿々ァ-ヶー](?:[^\s、。「」（）<>]{0,60}?(?=[/\\\s]|$)|[一-鿿々ァ-ヶー]*)"
_REST = rf"(?:[\w\#$%&*+,./:;=?@\\^~!'À-ɏ-]|\([\w%,.-]{{0,80}}\)|(?<=[/\\=\#_]){_WIDE_WORD})*(?<![.,;:!?'*])"
_LITERAL = re.compile(
    rf"""(?=[!-~])(?: `[^`\n]{{1,500}}` | <[@\#!/a-zA-Z][^<>\n]{{0,2000}}> | \{{\{{?[\w.$]{{1,40}}\}}\}}?
      | &\#?[0-9a-zA-Z]{{2,8}};
      | (?<![\w@./-]) (?:
          (?: [a-zA-Z][a-z0-9+]{{1,9}}:// | www\.\w | data:\w+/ | [A-Za-z]:\\ | \\\\\w  # a URL, or a path on Windows
            | (?:~|\.\.?)/ | /[a-zA-Z][\w.-]{{0,80}}/ | (?:[\w-]{{1,80}}/){{1,9}}[\w-]{{1,80}}\.[a-z] ) {_REST}
        | (?:[\w.+-]{{1,64}})?@\w+(?:[.-]\w+)*  # a mail address, or a mention
    ))""",
    re.VERBOSE | re.ASCII | re.MULTILINE,
)


def drop_marks(prose: Prose) -> Prose:
    """Also adds the literals of the text to those that its format knew."""
    if prose.style is Style.PLAIN:
        closed = {tag.lower() for tag in _END_TAG.findall(prose.text)}
        prose = prose.edited(edit for block in prose.blocks for edit in _find_marks(prose.text, *block[:2], closed))
    literals: list[tuple[int, int]] = []
    found = (literal.span() for literal in _LITERAL.finditer(prose.text))
    for start, end in sorted([*prose.literals, *found]):
        if literals and start < literals[-1][1]:
            start, end = literals[-1][0], max(end, literals.pop()[1])
        literals.append((start, end))
    prose = replace(prose, literals=literals)
    return prose.edited(Edit(*pause.span(), " ") for pause in _PAUSE.finditer(prose.text))


def _find_marks(text: str, start: int, end: int, closed: set[str]) -> Iterator[Edit]:
    for mark in _MARK.finditer(text, start, end):
        if inner := next((name for name in ("anchor", "stressed") if mark[name]), None):
            yield Edit(mark.start(), mark.start(inner), opens=True)
            yield from _find_marks(text, *mark.span(inner), closed)
            yield Edit(mark.end(inner), mark.end())
        elif mark["line_break"] or mark["block"]:
            yield Edit(*mark.span(), "\n" if mark["line_break"] else "\n\n")
        elif mark["tag"] and mark["tag"].lower() in closed:
            yield Edit(*mark.span(), opens=True)
        elif not mark["code"] and (mark["attributes"] or not mark["tag"]):  # The <B> of A<B>C is no tag.
            yield Edit(*mark.span())
