from collections.abc import Iterator, Sequence
from enum import Enum

from entpas.ello.document import Document, Occurrence, Span
from entpas.views.section import Mark, render_section

_QUESTIONS = ("antecedent", "connective", "relation", "antecedent_type")


def spanish_section(document: Document, gold: Sequence[Occurrence] = ()) -> str:
    text = document.text
    marks: list[Mark] = []
    errors = []
    for number, each in enumerate(document.occurrences):
        # A gold pronoun may have punctuation caught in it.
        true = next((one for one in gold if one.pronoun.start <= each.pronoun.start < one.pronoun.end), None)
        wrong = list(_errors(each, true, text)) if true else []
        errors += [(f"{each.pronoun.of(text)} ({number + 1})", *error) for error in wrong]
        tip = [
            f"{question.replace('_', ' ')}: {_show(getattr(each, question), text)}"
            + (f"  {each.confidence[question]:.2f}" if question in each.confidence else "")
            for question in _QUESTIONS
        ] + [f"✗ {question}: gold is {expected}" for question, _, expected in wrong]
        links = [(f"a{number}", "antecedent"), (f"c{number}", "connective")]
        marks += [Mark(each.antecedent, f"a{number}", chain=number)] if each.antecedent else []
        marks += [Mark(each.connective, f"c{number}")] if each.connective else []
        marks.append(Mark(each.pronoun, f"p{number}", number, tip, links, bool(wrong)))
    return render_section(document.id, "es", text, marks, errors=errors if gold else None)


def _errors(found: Occurrence, gold: Occurrence, text: str) -> Iterator[tuple[str, str, str]]:
    """A corpus with no relations has no connectives or types either."""
    for question in _QUESTIONS if gold.relation else _QUESTIONS[:1]:
        if (answer := getattr(found, question)) != (expected := getattr(gold, question)):
            yield question.replace("_", " "), _show(answer, text), _show(expected, text)


def _show(answer: Span | Enum | None, text: str) -> str:
    if isinstance(answer, Span):
        return " ".join(answer.of(text).split())
    return answer.value.lower().replace("_", " ") if answer else "(none)"
