"""The terminal view: each sentence, its predicates with their arguments, and then the chains."""

from itertools import groupby

from entpas.japanese.analysis import Analysis, Argument, ArgumentKind, Exophor, Predicate
from entpas.japanese.document import Document
from entpas.rendering.columns import align_columns

_NOTES = {
    ArgumentKind.INTRA: "omitted, same sentence",
    ArgumentKind.INTER: "omitted, earlier sentence",
    ArgumentKind.EXOPHORA: "omitted, outside the text",
}


def render_tree(analysis: Analysis) -> str:
    document = analysis.document
    lines = [f"# {document.id}"]
    for sentence, phrases in groupby(document.phrases, key=lambda phrase: phrase.sentence):
        lines += ["", f"{sentence + 1}. " + "".join(phrase.text for phrase in phrases)]
        predicates = (each for each in analysis.predicates if document.phrases[each.phrase].sentence == sentence)
        lines += [f"   {line}" for predicate in predicates for line in _predicate_lines(predicate, document)]
    if analysis.entities:
        lines += ["", "Chains, with sentence numbers:"]
    for entity in analysis.entities:
        mentions = [f"{document.phrases[i].content} ({document.phrases[i].sentence + 1})" for i in entity.phrases]
        lines.append("   " + " = ".join(([entity.exophor.value] if entity.exophor else []) + mentions))
    return "\n".join(lines) + "\n\n"


def _predicate_lines(predicate: Predicate, document: Document) -> list[str]:
    rows = align_columns([_argument_cells(argument, document) for argument in predicate.arguments])
    branches = [f"{'└' if number == len(rows) else '├'}─ {row}" for number, row in enumerate(rows, start=1)]
    return [document.phrases[predicate.phrase].text, *branches]


def _argument_cells(argument: Argument, document: Document) -> list[str]:
    referent = argument.referent
    text = referent.value if isinstance(referent, Exophor) else document.phrases[referent].content
    note = _NOTES.get(argument.kind, "")
    return [argument.case, f"[{text}]" if note else text, f"{argument.probability:.2f}", note]
