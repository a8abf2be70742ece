"""Gold answers as a model with speakers is asked for them.

Inside an utterance, the columns of the author and the reader stand for its speaker and its addressee. So the many
exophors of a corpus teach speech too, and the question of who speaks is asked once for a quote, not for each argument.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from entpas.japanese.analysis import Argument, ArgumentKind, Exophor, Referent
from entpas.japanese.corpora.annotation import COREFERENCE, Annotation, GoldAntecedents, GoldArguments, GoldQuote
from entpas.japanese.document import Document
from entpas.japanese.inference.utterances import Turn, find_quotes, find_turns
from entpas.japanese.lexicon import ADDRESSEE, SPEAKER, depends_on_voice

COLUMNS = {SPEAKER: Exophor.AUTHOR, ADDRESSEE: Exophor.READER}


class _Voices(NamedTuple):
    phrases: range
    columns: dict[Referent, Exophor]
    """For the entities of the speaker and the addressee, where the corpus names them."""


def relative_to_voices(document: Document, annotation: Annotation) -> Annotation:
    identities = _identities(document, annotation)
    voices_at = {index: voices for voices in _find_voices(document, annotation, identities) for index in voices.phrases}

    def column_of(referent: Referent, voices: _Voices) -> Exophor | None:
        return voices.columns.get(identities.get(referent, referent))

    arguments, antecedents, unknown = dict(annotation.arguments), {}, set(annotation.unknown)
    for (predicate, case), gold in annotation.arguments.items():
        if voices := voices_at.get(predicate):
            columns = [column_of(argument.referent, voices) for argument in gold.tagged]
            # Where nobody is named, as in subtitles, the labels may still give the person.
            columns += [COLUMNS.get(one.person or 0) for one in gold.tagged if one.referent is Exophor.UNSPECIFIED]
            arguments[predicate, case] = _relative_arguments(document, gold, voices, next(filter(None, columns), None))
            if gold.tagged and not arguments[predicate, case].tagged:
                unknown.add((predicate, case))

    # "I" and "you" are tied to their own utterance, so nothing outside it takes them as its antecedent.
    bound: dict[int, Exophor] = {}
    for index, voices in voices_at.items():
        if (column := column_of(index, voices)) and depends_on_voice(document.phrases[index]):
            bound[index] = column
            earlier = [other for other in range(voices.phrases.start, index) if bound.get(other) is column]
            antecedents[index] = GoldAntecedents(frozenset([column, *earlier]), frozenset([column, *earlier]))
    for index, links in annotation.antecedents.items():
        if index in bound:
            continue
        identical, accepted = links.identical.difference(bound), links.accepted.difference(bound)
        if (voices := voices_at.get(index)) and voices.columns and identical & set(Exophor):
            # The narrator is named in a quote.
            identical = (identical - set(Exophor)) | set(filter(None, [column_of(index, voices)]))
            accepted = identical
            if not identical:
                unknown.add((index, COREFERENCE))
        antecedents[index] = GoldAntecedents(identical, accepted)
    return replace(annotation, arguments=arguments, antecedents=antecedents, unknown=frozenset(unknown))


def _relative_arguments(
    document: Document, gold: GoldArguments, voices: _Voices, column: Exophor | None
) -> GoldArguments:
    if column is None and not voices.columns:
        # With the voices unknown, someone who is named outside a quote may be either of them.
        is_outside = [
            isinstance(one.referent, int) and one.referent not in voices.phrases
            for one in gold.tagged
            if one.kind.is_zero
        ]
        columns = [
            Argument(gold.tagged[0].case, one, ArgumentKind.EXOPHORA) for one in COLUMNS.values() if any(is_outside)
        ]
        return GoldArguments(gold.tagged, (*gold.accepted, *columns))
    if column is None:  # The narrator, of whom two others speak, has no column here.
        accepted = [argument for argument in gold.accepted if argument.referent not in COLUMNS.values()]
    else:
        accepted = [
            argument
            for argument in gold.accepted
            if isinstance(argument.referent, int) and argument.referent in voices.phrases
            if not document.phrases[argument.referent].is_label
        ]
        if not accepted or all(argument.kind.is_zero for argument in gold.tagged):
            accepted.append(Argument(gold.tagged[0].case, column, ArgumentKind.EXOPHORA))
    return GoldArguments(tuple(accepted[:1] if gold.tagged else ()), tuple(accepted))


def _identities(document: Document, annotation: Annotation) -> dict[Referent, Referent]:
    """One referent for all the mentions of an entity. Labels with one name are one, linked or not."""
    identities: dict[Referent, Referent] = {}
    by_label: dict[str | None, Referent] = {}
    for entity in annotation.entities:
        identity = entity.exophor or entity.phrases[0]
        for index in entity.phrases:
            if document.phrases[index].is_label:
                identity = by_label.setdefault(document.phrases[index].setting.speaker, identity)
                break
        identities.update(dict.fromkeys(entity.phrases, identity))
    for index, phrase in enumerate(document.phrases):
        if phrase.is_label and index not in identities:
            identities[index] = by_label.setdefault(phrase.setting.speaker, index)
    return identities


def _find_voices(document: Document, annotation: Annotation, identities: dict[Referent, Referent]) -> Iterator[_Voices]:
    quotes = annotation.quotes
    if quotes is None:
        quotes = tuple(GoldQuote(phrases, None, None) for phrases in find_quotes(document))
    utterances: list[Turn | GoldQuote] = [*find_turns(document), *quotes]
    for utterance in utterances:
        columns = {}
        for referent, column in ((utterance.addressee, Exophor.READER), (utterance.speaker, Exophor.AUTHOR)):
            if referent is not None and referent is not Exophor.UNSPECIFIED:
                columns[identities.get(referent, referent)] = column
        yield _Voices(utterance.phrases, columns)
