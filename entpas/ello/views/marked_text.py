"""The terminal view of Spanish: the text with each antecedent and its pronoun marked, and then the labels."""

from entpas.ello.document import Document
from entpas.views.columns import align_columns


def render_marked_text(document: Document) -> str:
    text = document.text
    marks: list[tuple[int, bool, str]] = []  # at one offset, what closes comes before what opens
    rows = []
    for number, each in enumerate(document.occurrences, start=1):
        for span, (opening, closing) in ((each.antecedent, "⟦⟧"), (each.pronoun, "⟨⟩")):
            if span:
                marks += [(span.start, True, f"{opening}{number} "), (span.end, False, closing)]
        marker = text[(each.connective or each.pronoun).start : each.pronoun.end]
        labels = [
            f"{label.value.lower().replace('_', ' ')}" if label else ""
            for label in (each.relation, each.antecedent_type)
        ]
        antecedent = " ".join(each.antecedent.of(text).split()) if each.antecedent else "(no antecedent)"
        probability = f"{each.confidence['antecedent']:.2f}" if "antecedent" in each.confidence else ""
        rows.append([f"{number}.", " ".join(marker.split()), *labels, probability, antecedent])

    pieces, done = [], 0
    for offset, _, mark in sorted(marks):
        pieces += [text[done:offset], mark]
        done = offset
    marked = "".join([*pieces, text[done:]]).strip("\r\n")
    return "\n".join([f"# {document.id}", "", marked, "", *(align_columns(rows) or ["(no pronoun)"])]) + "\n\n"
