"""The terminal view of Spanish: the text with each antecedent and its pronoun marked, and then the labels."""

from entpas.ello.document import Document, Span
from entpas.views.columns import align_columns
from entpas.views.terminal import printable


def render_marked_text(document: Document) -> str:
    text = document.text
    marks: list[tuple[int, bool, str]] = []  # at one offset, what closes comes before what opens
    rows = []
    for number, occurrence in enumerate(document.occurrences, start=1):
        for span, (opening, closing) in ((occurrence.antecedent, "⟦⟧"), (occurrence.pronoun, "⟨⟩")):
            if span:
                marks += [(span.start, True, f"{opening}{number} "), (span.end, False, closing)]
        marker = document.shown(Span((occurrence.connective or occurrence.pronoun).start, occurrence.pronoun.end))
        labels = [
            label.value.lower().replace("_", " ") if label else ""
            for label in (occurrence.relation, occurrence.antecedent_type)
        ]
        antecedent = document.shown(occurrence.antecedent) if occurrence.antecedent else "(no antecedent)"
        probability = f"{occurrence.confidence['antecedent']:.2f}" if "antecedent" in occurrence.confidence else ""
        rows.append([f"{number}.", " ".join(marker.split()), *labels, probability, " ".join(antecedent.split())])

    pieces, done = [], 0
    for offset, _, mark in sorted(marks):
        pieces += [text[done:offset], mark]
        done = offset
    marked = "".join([*pieces, text[done:]]).strip("\r\n")
    table = align_columns(rows) or ["(no pronoun)"]
    return printable("\n".join([f"# {document.id}", "", marked, "", *table])) + "\n\n"
