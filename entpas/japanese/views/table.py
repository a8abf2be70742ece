"""Who did what: a table with one row a predicate, for a spreadsheet or pandas."""

from collections.abc import Iterator

from entpas.japanese.analysis import CASES, Analysis
from entpas.japanese.forms import OBLIQUE_CASES, find_agent, find_forms
from entpas.japanese.names import Names
from entpas.views.csv import Cell

_CASE_COLUMNS = (*CASES, *OBLIQUE_CASES)
COLUMNS = (
    *("id", "sentence", "predicate", "negated", "voice"),
    *_CASE_COLUMNS,
    *("omitted", "omitted_percent", "nominal", "offset", "written", "context"),
    *("mood", "past", "speaker", "agent"),
)
_CONTEXT = 150  # characters on each side of the predicate, within its sentence


def table_rows(analysis: Analysis, names: Names) -> Iterator[list[Cell]]:
    """The cells of each of `analysis.predicates`, in the order of `COLUMNS`."""
    document = analysis.document
    bounds = {phrases[0].sentence: (phrases[0].start, phrases[-1].span[1]) for phrases in document.sentences}
    speakers = {}
    for utterance in analysis.utterances:
        if utterance.speaker:
            speakers.update(dict.fromkeys(utterance.phrases, names.of(utterance.speaker.referent).text))
    forms = find_forms(document, analysis.predicates, names.mentions)
    for predicate, form in zip(analysis.predicates, forms, strict=True):
        phrase = document.phrases[predicate.phrase]
        arguments = [
            argument
            for argument in predicate.arguments
            if not names.is_inside_name(predicate.phrase, argument.referent)
        ]
        fillers: dict[str, list[str]] = {}
        for argument in arguments:
            fillers.setdefault(argument.case, []).append(names.of_argument(argument).text)
        for case, referent in form.obliques:
            fillers.setdefault(case, []).append(names.of(referent).text)
        named = {argument.referent: names.of_argument(argument).text for argument in arguments}
        agent = find_agent(predicate, form)
        omitted = [argument for argument in arguments if argument.kind.is_zero]
        # Whole percentages read the same with a decimal comma.
        percent = round(100 * min(argument.probability for argument in omitted)) if omitted else None
        start, end = bounds[phrase.sentence]
        context = document.shown(max(start, phrase.start - _CONTEXT), min(end, phrase.span[1] + _CONTEXT))
        yield [
            *(document.id, phrase.sentence + 1, form.lemma, form.negated, form.voice),
            *("、".join(dict.fromkeys(fillers.get(case, ()))) or None for case in _CASE_COLUMNS),
            " ".join(argument.case for argument in omitted) or None,
            *(percent, predicate.nominal, phrase.start, document.shown(*phrase.span), context),
            *(form.mood, form.past, speakers.get(predicate.phrase)),
            None if agent is None else named.get(agent) or names.of(agent).text,
        ]
