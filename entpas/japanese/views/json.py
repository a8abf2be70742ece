"""The JSON output: an analysis's answers, with whole names, the predicates' forms and the resolved text."""

from typing import Any

from entpas.japanese.analysis import Analysis, Argument
from entpas.japanese.forms import find_forms
from entpas.japanese.names import Name, Names
from entpas.japanese.views.resolved import Resolved


def full_json(analysis: Analysis, names: Names, resolved: Resolved) -> dict[str, Any]:
    def add_name(record: dict[str, Any], name: Name) -> dict[str, Any]:
        record["name"] = name.text
        record["span"] = list(name.span) if name.span else None
        return record

    def describe(record: dict[str, Any], phrase: int, argument: Argument) -> None:
        referent = argument.referent
        add_name(record, names.of_argument(argument))
        record["entity"] = names.entity_number(referent)
        record["inside_name"] = names.is_inside_name(phrase, referent)

    result = Analysis.to_json(analysis)
    forms = find_forms(analysis.document, analysis.predicates, names.mentions)
    for record, predicate, form in zip(result["predicates"], analysis.predicates, forms, strict=True):
        record["lemma"], record["negated"], record["voice"] = form.lemma, form.negated, form.voice
        record["mood"], record["past"] = form.mood, form.past
        record["obliques"] = [
            add_name({"case": case, "phrase": phrase}, names.of(phrase)) for case, phrase in form.obliques
        ]
        for argument_record, argument in zip(record["arguments"], predicate.arguments, strict=True):
            describe(argument_record, predicate.phrase, argument)
    for record, bridge in zip(result["bridging"], analysis.bridging, strict=True):
        describe(record["anchor"], bridge.phrase, bridge.anchor)
    for record, entity in zip(result["entities"], analysis.entities, strict=True):
        add_name(record, names.of_entity(entity))
    for record, utterance in zip(result["utterances"], analysis.utterances, strict=True):
        for role, voice in (("speaker", utterance.speaker), ("addressee", utterance.addressee)):
            if voice:
                add_name(record[role], names.of(voice.referent))["entity"] = names.entity_number(voice.referent)
    result["resolved"] = resolved.text
    result["changes"] = [change.to_json() for change in resolved.changes]
    return result
