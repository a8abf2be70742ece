"""Labelled JSON lines, in the keys of our own output.

Labels are tied to spans of the text, and so outlive a change of parser. Training parses the text with our own stages
and projects the labels onto those phrases, so that a model learns from the parses that it will meet.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from entpas.errors import InputError
from entpas.io.json_lines import Record, parse_record, text_of
from entpas.io.sources import Source
from entpas.japanese.analysis import (
    BRIDGING,
    Analysis,
    Argument,
    ArgumentKind,
    Entity,
    Exophor,
    Predicate,
    Referent,
    classify_argument,
)
from entpas.japanese.corpora.annotation import COREFERENCE, Annotation, GoldAntecedents, GoldArguments, GoldQuote
from entpas.japanese.document import Document
from entpas.japanese.inference.utterances import find_quotes, span_of

_BETWEEN_TEXTS = "\n\n"


class LabelledUtterance(NamedTuple):
    span: tuple[int, int]
    speaker: Referent | None
    addressee: Referent | None
    is_for_nobody: bool = False
    """Whether an addressee of None means nobody, and is not just unknown."""

    def voice_of(self, person: int) -> Referent | None:
        """The speaker for the first person, and the addressee for the second."""
        return (self.speaker, self.addressee)[person - 1]


@dataclass(frozen=True)
class LabelledText:
    """The indices in `structures` and `entities` are those of `spans`. A case may have several right arguments."""

    id: str
    text: str
    spans: tuple[tuple[int, int], ...] = ()
    """Of its phrases. There are none in a text with no labels."""
    structures: tuple[Predicate, ...] = ()
    entities: tuple[Entity, ...] = ()
    labels_nouns: bool = False
    """Whether nominal predicates and bridging are labelled. If not, they are unknown, and not absent."""
    genre: str | None = None
    unknown: frozenset[tuple[int, str]] = frozenset()
    """The questions that the labels leave open, by phrase and case or `COREFERENCE`."""
    optional: tuple[Predicate, ...] = ()
    """For cases that `structures` gives no argument: either that is right, or one of these."""
    utterances: tuple[LabelledUtterance, ...] | None = None
    """None where they are unknown. Otherwise, a quote that is not among them is no speech."""

    def utterance_at(self, span: Sequence[int]) -> LabelledUtterance | None:
        """The one in which the middle of a span lies."""
        middle = sum(span) // 2
        return next((one for one in self.utterances or () if one.span[0] <= middle < one.span[1]), None)

    @classmethod
    def of_analysis(cls, analysis: Analysis) -> "LabelledText":
        document = analysis.document
        spans = tuple(phrase.span for phrase in document.phrases)
        return cls(document.id, document.text, spans, analysis.structures, analysis.entities, labels_nouns=True)

    def followed_by(self, other: "LabelledText") -> "LabelledText":
        """One text of the two, which teaches a model that what stands before a passage may be unrelated."""
        characters, phrases = len(self.text) + len(_BETWEEN_TEXTS), len(self.spans)

        def move(argument: Argument) -> Argument:
            is_outside = isinstance(argument.referent, Exophor)
            return argument if is_outside else replace(argument, referent=phrases + argument.referent)  # type: ignore[operator]

        def move_predicate(predicate: Predicate) -> Predicate:
            return Predicate(phrases + predicate.phrase, tuple(map(move, predicate.arguments)), predicate.nominal)

        def move_utterance(utterance: LabelledUtterance) -> LabelledUtterance:
            (start, end), *voices, is_for_nobody = utterance
            speaker, addressee = (phrases + voice if isinstance(voice, int) else voice for voice in voices)
            return LabelledUtterance((characters + start, characters + end), speaker, addressee, is_for_nobody)

        utterances = None
        if self.utterances is not None and other.utterances is not None:
            utterances = (*self.utterances, *map(move_utterance, other.utterances))
        entities = [Entity(tuple(phrases + at for at in entity.phrases), entity.exophor) for entity in other.entities]
        return LabelledText(
            f"{self.id}+{other.id}",
            self.text + _BETWEEN_TEXTS + other.text,
            (*self.spans, *((characters + start, characters + end) for start, end in other.spans)),
            (*self.structures, *map(move_predicate, other.structures)),
            (*self.entities, *entities),
            self.labels_nouns and other.labels_nouns,
            unknown=self.unknown | {(phrases + at, question) for at, question in other.unknown},
            optional=(*self.optional, *map(move_predicate, other.optional)),
            utterances=utterances,
        )


def read_labelled(path: Path | str, encoding: str | None = None) -> Iterator[LabelledText]:
    for line in Source(str(path), encoding).lines():
        yield labelled_text(parse_record(line, str(path)), str(path))


def labelled_text(record: Record, file_name: str) -> LabelledText:
    """A line with no `predicates`, `entities` or `utterances` is a text with no labels."""
    text, fields = text_of(record, file_name), record.fields
    if fields.keys().isdisjoint(("predicates", "entities", "utterances")):
        return LabelledText(record.id, text)
    try:
        spans = tuple(_read_span(phrase["span"], text) for phrase in fields["phrases"])
        structures = _read_structures(fields, len(spans))
        entities = tuple(_read_entity(entity, len(spans)) for entity in fields.get("entities", ()))
        predicates = fields.get("predicates", ())
        unknown = frozenset((one["phrase"], case) for one in predicates for case in _read_unknown(one))
        utterances = None
        if fields.get("utterances") is not None:
            utterances = tuple(_read_utterance(utterance, text, len(spans)) for utterance in fields["utterances"])
    except KeyError as error:
        raise InputError(file_name, record.line, f"the labels lack the key {error}") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(file_name, record.line, f"cannot read the labels: {error}") from error
    labels_nouns = bool(fields.get("bridging")) or any(predicate.nominal for predicate in structures)
    genre = str(fields["genre"]) if "genre" in fields else None
    return LabelledText(
        record.id, text, spans, structures, entities, labels_nouns, genre, unknown, utterances=utterances
    )


def _read_span(span: Any, text: str) -> tuple[int, int]:
    match span:
        case [int(start), int(end)] if 0 <= start < end <= len(text):
            return start, end
    raise ValueError(f"{span!r} is no span of the text; was the text changed after it was labelled?")


def _read_index(index: Any, num_phrases: int) -> int:
    if type(index) is not int or not 0 <= index < num_phrases:
        raise ValueError(f"there is no phrase {index!r}; the last is {num_phrases - 1}")
    return index


def _read_referent(fields: Mapping[str, Any], owner: str, num_phrases: int) -> Referent:
    if not fields.get("exophor"):
        return _read_index(fields["phrase"], num_phrases)
    if fields.get("phrase") is not None:
        raise ValueError(f'{owner} has both a "phrase" and an "exophor"; set one of them to null')
    return Exophor(fields["exophor"])


def _read_utterance(fields: Mapping[str, Any], text: str, num_phrases: int) -> LabelledUtterance:
    speaker, addressee = (
        _read_referent(fields[role], f"the {role} of an utterance", num_phrases) if fields.get(role) else None
        for role in ("speaker", "addressee")
    )
    is_for_nobody = speaker is not None and addressee is None and "addressee" in fields
    return LabelledUtterance(_read_span(fields["span"], text), speaker, addressee, is_for_nobody)


def _read_structures(fields: Mapping[str, Any], num_phrases: int) -> tuple[Predicate, ...]:
    def read_argument(argument: Mapping[str, Any]) -> Argument:
        referent = _read_referent(argument, "an argument", num_phrases)
        kind = ArgumentKind("exophora" if isinstance(referent, Exophor) else argument.get("kind") or "inter")
        if (person := argument.get("person")) not in (None, 1, 2, 3):
            raise ValueError(f'"person" is {person!r}, and must be 1, 2, 3 or null')
        return Argument(str(argument["case"]), referent, kind, person=person)

    arguments: defaultdict[int, list[Argument]] = defaultdict(list)
    verbal = set()
    for predicate in fields.get("predicates", ()):
        arguments[_read_index(predicate["phrase"], num_phrases)].extend(map(read_argument, predicate["arguments"]))
        if not predicate.get("nominal"):
            verbal.add(predicate["phrase"])
    for bridge in fields.get("bridging", ()):
        arguments[_read_index(bridge["phrase"], num_phrases)].append(read_argument(bridge["anchor"]))
    return tuple(Predicate(phrase, tuple(arguments[phrase]), phrase not in verbal) for phrase in sorted(arguments))


def _read_unknown(predicate: Mapping[str, Any]) -> list[str]:
    cases = predicate.get("unknown", [])
    if not isinstance(cases, list):
        raise ValueError(f'"unknown" is {cases!r}, and must be a list of cases, such as ["ヲ"]')
    return list(map(str, cases))


def _read_entity(entity: Mapping[str, Any], num_phrases: int) -> Entity:
    phrases = sorted(_read_index(index, num_phrases) for index in entity["phrases"])
    return Entity(tuple(phrases), Exophor(entity["exophor"]) if entity.get("exophor") else None)


def match_spans(spans: Sequence[tuple[int, int]], others: Sequence[tuple[int, int]]) -> list[int | None]:
    """For each of `spans`, the one of `others` that it overlaps most. Of two that tie, the later is the head."""
    owners = {offset: index for index, span in enumerate(others) for offset in range(*span)}
    matches = []
    for span in spans:
        overlaps = Counter(owners[offset] for offset in range(*span) if offset in owners)
        matches.append(max(overlaps, key=lambda index: (overlaps[index], index), default=None))
    return matches


def project(labelled: LabelledText, document: Document, cases: Sequence[str]) -> Annotation:
    """The labels on the phrases of `document`, which has the same text. Where the parses differ, some are left open."""
    if not labelled.spans:
        return Annotation(tuple(cases), {}, {}, (), is_tagged=False)
    phrases = document.phrases
    places = match_spans(labelled.spans, [phrase.span for phrase in phrases])
    sources = match_spans([phrase.span for phrase in phrases], labelled.spans)
    # A labelled phrase that we cut in two stands at its later part, which is its head. One that we join with the
    # next has no phrase to itself, and a label stays a label even where the other parse ran it into the next word.
    owners: dict[int, int] = {source: index for index, source in enumerate(sources) if source is not None}
    for index, source in enumerate(sources):
        if source is not None and phrases[index].is_label:
            owners[source] = index

    def place(source: int) -> int | None:
        return owners.get(source, places[source])

    entities = _project_entities(labelled.entities, [place(source) for source in range(len(labelled.spans))])
    chains: dict[Referent, list[Referent]] = {}
    antecedents = {}
    for entity in entities:
        members: list[Referent] = [entity.exophor, *entity.phrases] if entity.exophor else [*entity.phrases]
        chains.update(dict.fromkeys(members, members))
        for position, mention in enumerate(members):
            if position and isinstance(mention, int):
                antecedents[mention] = GoldAntecedents(frozenset(members[:position]), frozenset(members[:position]))

    def arguments_at(index: int, case: str, referents: Sequence[Referent | None]) -> tuple[Argument, ...]:
        return tuple(
            Argument(case, referent, classify_argument(document, index, case, referent))
            for referent in dict.fromkeys(referents)
            if referent is not None and referent != index
        )

    def referents_of(predicate: Predicate, case: str) -> list[Referent | None]:
        given = [argument.referent for argument in predicate.arguments if argument.case == case]
        return [referent if isinstance(referent, Exophor) else place(referent) for referent in given]

    arguments = {}
    unknown = {(owners[source], question) for source, question in labelled.unknown if source in owners}
    unknown = {(index, question) for index, question in unknown if question == COREFERENCE or question in cases}
    optional = {owners[predicate.phrase]: predicate for predicate in labelled.optional if predicate.phrase in owners}
    structures = {
        owners[predicate.phrase]: predicate for predicate in labelled.structures if predicate.phrase in owners
    }
    owned = set(owners.values())
    for index, phrase in enumerate(phrases):
        if index not in owned:
            unknown.add((index, COREFERENCE))
        predicate = structures.get(index)
        is_verbal = predicate is not None and not predicate.nominal
        for case in cases:
            if index not in owned or not (labelled.labels_nouns or (is_verbal and case != BRIDGING)):
                unknown.add((index, case))
            elif predicate and (phrase.is_predicate or BRIDGING in cases):
                given = referents_of(predicate, case)
                if tagged := arguments_at(index, case, given):
                    person = next(argument.person for argument in predicate.arguments if argument.case == case)
                    tagged = tuple(replace(argument, person=person) for argument in tagged)
                    members = [member for one in tagged for member in chains.get(one.referent, [one.referent])]
                    arguments[index, case] = GoldArguments(tagged, arguments_at(index, case, members))
                elif given:
                    unknown.add((index, case))
                elif index in optional and (possible := arguments_at(index, case, referents_of(optional[index], case))):
                    arguments[index, case] = GoldArguments((), possible)
    quotes = None if labelled.utterances is None else tuple(_project_quotes(labelled, document, place))
    return Annotation(tuple(cases), arguments, antecedents, entities, True, frozenset(unknown), quotes)


def _project_quotes(
    labelled: LabelledText, document: Document, place: Callable[[int], int | None]
) -> Iterator[GoldQuote]:
    for phrases in find_quotes(document):
        if utterance := labelled.utterance_at(span_of(document, phrases)):
            voices = utterance.speaker, utterance.addressee
            speaker, addressee = (place(voice) if isinstance(voice, int) else voice for voice in voices)
            yield GoldQuote(phrases, speaker, addressee, utterance.is_for_nobody)


def _project_entities(entities: Sequence[Entity], places: Sequence[int | None]) -> tuple[Entity, ...]:
    """A phrase that two chains claim stays in the first."""
    projected = []
    taken: set[int] = set()
    for entity in entities:
        mentions = {place for phrase in entity.phrases if (place := places[phrase]) is not None} - taken
        taken |= mentions
        if len(mentions) > (0 if entity.exophor else 1):
            projected.append(Entity(tuple(sorted(mentions)), entity.exophor))
    return tuple(projected)
