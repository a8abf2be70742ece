"""The terminal view: each sentence, its predicates with their arguments, and then the chains."""

from collections import defaultdict
from typing import IO

from rich.console import Console
from rich.style import Style

from entpas.japanese.analysis import BRIDGING, Analysis, Argument, ArgumentKind, Predicate, name_referent
from entpas.japanese.document import Document
from entpas.views.columns import align_columns

_NOTES = {
    ArgumentKind.INTRA: "omitted, same sentence",
    ArgumentKind.INTER: "omitted, earlier sentence",
    ArgumentKind.EXOPHORA: "omitted, outside the text",
}
_PREDICATE, _OMITTED = Style(bold=True), Style(color="cyan")


def wants_colour(stream: IO[str]) -> bool:
    """Not in a pipe, nor when NO_COLOR is set."""
    console = Console(file=stream)
    return console.color_system is not None and not console.no_color and not console.legacy_windows


def render_tree(analysis: Analysis, colour: bool = False) -> str:
    document = analysis.document
    lines = [f"# {document.id}"]
    predicates = defaultdict(list)
    for each in analysis.structures:
        predicates[document.phrases[each.phrase].sentence].append(each)
    for phrases in document.sentences:
        sentence = phrases[0].sentence
        lines += ["", f"{sentence + 1}. " + _one_line(document.text[phrases[0].start : phrases[-1].span[1]])]
        lines += [f"   {line}" for each in predicates[sentence] for line in _predicate_lines(each, document, colour)]
    if analysis.entities:
        lines += ["", "Chains, with sentence numbers:"]
    for entity in analysis.entities:
        mentions = [f"{document.name(i)} ({document.phrases[i].sentence + 1})" for i in entity.phrases]
        lines.append("   " + " = ".join(([entity.exophor.value] if entity.exophor else []) + mentions))
    return "\n".join(lines) + "\n\n"


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def _predicate_lines(predicate: Predicate, document: Document, colour: bool) -> list[str]:
    def paint(text: str, style: Style | None) -> str:
        return style.render(text) if colour and style else text

    rows = align_columns([_argument_cells(argument, document) for argument in predicate.arguments])
    branches = [
        f"{'└' if number == len(rows) else '├'}─ {paint(row, _OMITTED if argument.kind.is_zero else None)}"
        for number, (row, argument) in enumerate(zip(rows, predicate.arguments, strict=True), start=1)
    ]
    return [paint(_one_line(document.phrases[predicate.phrase].text), _PREDICATE), *branches]


def _argument_cells(argument: Argument, document: Document) -> list[str]:
    name, note = name_referent(document, argument.referent), _NOTES.get(argument.kind, "")
    remark = ", ".join(filter(None, ["bridging" * (argument.case == BRIDGING), note]))
    return [argument.case, f"[{name}]" if note else name, f"{argument.probability:.2f}", remark]
