"""A Spanish document as a section of the page: each ello with its antecedent, and a table of them all.

Antecedents may overlap, so each is an underline in a lane of its own, between brackets that have its number.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum

from entpas.ello.document import Document, Occurrence, Span
from entpas.views.section import Answer, Cell, Mark, Note, choose_colours, render_errors, render_section, render_table

_QUESTIONS = ("antecedent", "connective", "relation", "antecedent_type")
_COLUMNS = ("no.", "ello", "antecedent", "probability", "connective", "relation", "type")
_LANES = 4
"""How many page.css has room for under a line."""
_FAR = 120
"""Characters between an antecedent and its pronoun, past which the two are seldom in view together on a phone."""


def spanish_section(document: Document, gold: Sequence[Occurrence] = ()) -> str:
    """With gold labels, the errors are marked and listed."""
    text, occurrences = document.text, document.occurrences
    colours = choose_colours([[*found.pronoun, *(found.antecedent or ())] for found in occurrences])
    lanes = _choose_lanes(occurrences)
    gold = sorted(gold, key=lambda label: label.pronoun)
    marks: list[Mark] = []
    closing: list[Note] = []
    opening: list[Note] = []
    rows, errors = [], []
    for number, (found, colour) in enumerate(zip(occurrences, colours, strict=True), start=1):
        word, probability = f"word{number}", found.confidence.get("antecedent")
        wrong = list(_find_errors(found, gold, text))
        errors += [[Cell(f"{found.pronoun.of(text)} ({number})", word), *map(Cell, error)] for error in wrong]
        answers = [_describe(found, question, number, text) for question in _QUESTIONS]
        answers += [Answer(f"✗ {question}", f"gold is {expected}") for question, _, expected in wrong]
        marks.append(Mark(found.pronoun, word, "asks ello wrong" if wrong else "asks ello", colour, answers=answers))
        closing.append(Note(found.pronoun.end, str(number), "number", word, colour))
        if found.connective:
            marks.append(Mark(found.connective, f"connective{number}"))
        if antecedent := found.antecedent:
            lane = f"lane lane{lanes[found]}"
            marks.append(Mark(antecedent, f"antecedent{number}", lane, colour, None, probability, word=word))
            opening.append(Note(antecedent.start, f"{number}[", "number bracket", word, colour, None, probability))
            closing.append(Note(antecedent.end, f"]{number}", "number bracket", word, colour, None, probability))
            if max(found.pronoun.start - antecedent.end, antecedent.start - found.pronoun.end) > _FAR:
                gloss = _shorten(_show(antecedent, text), 50)
                closing.append(Note(found.pronoun.end, gloss, "gloss", word, None, None, probability))
        rows.append(_table_row(found, number, colour, text))
    tables = [render_table("occurrences", "Occurrences of ello" if rows else "No ello in this text", _COLUMNS, rows)]
    if gold:
        tables.append(render_errors(errors))
    return render_section(document.id, "es", text, marks, closing + opening, tables=tables, prose=document.prose)


def _choose_lanes(occurrences: Sequence[Occurrence]) -> dict[Occurrence, int]:
    """Each antecedent takes the first lane that is free where it starts, or else the one that is free soonest."""
    free_from = [0] * _LANES
    lanes = {}
    for found in sorted(occurrences, key=lambda occurrence: occurrence.antecedent or Span(0, 0)):
        if found.antecedent:
            starts = [max(offset, found.antecedent.start) for offset in free_from]
            lanes[found] = starts.index(min(starts))
            free_from[lanes[found]] = found.antecedent.end
    return lanes


def _describe(found: Occurrence, question: str, number: int, text: str) -> Answer:
    value = getattr(found, question)
    target = f"{question}{number}" if isinstance(value, Span) else None
    shown = _shorten(_show(value, text), 240)
    return Answer(question.replace("_", " "), shown, found.confidence.get(question), target=target)


def _table_row(found: Occurrence, number: int, colour: int, text: str) -> list[Cell]:
    probability = found.confidence.get("antecedent")
    before = text[max(0, found.pronoun.start - 40) : found.pronoun.start].rpartition("\n")[2].split()[-2:]
    return [
        Cell(str(number), colour=colour),
        Cell(" ".join([*before, found.pronoun.of(text)]), f"word{number}"),
        Cell(_show(found.antecedent, text), f"antecedent{number}" if found.antecedent else None, None, probability),
        Cell("" if probability is None else f"{probability:.2f}"),
        *(Cell(_show(getattr(found, name), text), probability=found.confidence.get(name)) for name in _QUESTIONS[1:]),
    ]


def _find_errors(found: Occurrence, gold: Sequence[Occurrence], text: str) -> Iterator[tuple[str, str, str]]:
    """The question, what was found and what was expected. A corpus with no relations labels only antecedents."""
    # A gold pronoun may have punctuation caught in it.
    position = bisect_right(gold, found.pronoun.start, key=lambda label: label.pronoun.start)
    if not position or (right := gold[position - 1]).pronoun.end <= found.pronoun.start:
        return
    for question in _QUESTIONS if right.relation else _QUESTIONS[:1]:
        answer, expected = getattr(found, question), getattr(right, question)
        if answer != expected:
            yield question.replace("_", " "), _show(answer, text), _show(expected, text)


def _show(answer: Span | Enum | None, text: str) -> str:
    if isinstance(answer, Span):
        return " ".join(answer.of(text).split())
    return answer.value.lower().replace("_", " ") if answer else "(none)"


def _shorten(text: str, width: int) -> str:
    """Keeps both ends, which tell where an antecedent starts and stops."""
    if len(text) <= width:
        return text
    start, end = text[: width * 2 // 3], text[-width // 3 :]
    return f"{start.rpartition(' ')[0] or start} … {end.partition(' ')[2] or end}"
