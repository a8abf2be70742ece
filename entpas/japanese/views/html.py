"""A Japanese analysis as a section of the page, with the names and the omitted arguments that restored text has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from entpas.japanese.analysis import BRIDGING, Analysis, Argument, Exophor, Link, Referent, Utterance, Voice
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.forms import find_agent, find_forms
from entpas.japanese.names import NameKind, Names
from entpas.japanese.scoring.comparison import compare_antecedents, compare_arguments
from entpas.japanese.views.restored import find_insertions
from entpas.japanese.wording.placing import PARTICLES
from entpas.views.section import Answer, Cell, Group, Mark, Note, choose_colours, render_errors, render_section

_NONE = "(none)"
_SURE_SPEAKER = 0.8


class _Error(NamedTuple):
    phrase: int
    question: str
    found: str
    expected: str


@dataclass
class _Appearances:
    """Where one referent is mentioned, by phrase, and where it is omitted, by offset."""

    name: str
    mentions: list[int]
    omissions: list[int] = field(default_factory=list)


def japanese_section(analysis: Analysis, gold: Annotation | None = None) -> str:
    """With gold labels, the errors are marked and listed."""
    document = analysis.document
    section = _Section(analysis)
    errors, tables = [], []
    if gold and gold.is_tagged:
        errors = sorted(_find_errors(analysis, gold, section.names))
        rows = [
            [Cell(document.phrases[phrase].text, f"word{phrase}"), *map(Cell, details)] for phrase, *details in errors
        ]
        tables.append(render_errors(rows))
    marks = [*section.word_marks(errors), *section.mention_marks(), *section.target_marks(), *section.speech_marks()]
    notes = [*section.pronoun_notes(), *section.speaker_notes(), *section.omission_notes()]
    return render_section(document.id, "ja", document.text, marks, notes, section.legend, tables, document.marks.prose)


class _Section:
    """The legend has each chain, and each other referent that is omitted or speaks. The most frequent comes first."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._phrases = analysis, analysis.document.phrases
        self.names = Names(analysis)
        self._insertions = find_insertions(analysis, self.names)
        ranked = sorted(self._find_referents().items(), key=lambda item: -len(item[1].mentions + item[1].omissions))
        self._groups = {identity: number for number, (identity, _) in enumerate(ranked)}
        self._referents = [referent for _, referent in ranked]
        self._colours = choose_colours(
            [
                [self._phrases[phrase].start for phrase in referent.mentions] + referent.omissions or [0]
                for referent in self._referents
            ]
        )
        self.legend = [
            Group(referent.name, colour, len(referent.mentions), len(referent.omissions))
            for referent, colour in zip(self._referents, self._colours, strict=True)
        ]
        forms = find_forms(analysis.document, analysis.predicates, self.names.mentions)
        self._agents = {
            predicate.phrase: find_agent(predicate, form)
            for predicate, form in zip(analysis.predicates, forms, strict=True)
            if not predicate.nominal
        }
        self._links = dict(self._find_links())
        self._arguments = {
            predicate.phrase: [
                argument
                for argument in predicate.arguments
                if not self.names.is_inside_name(predicate.phrase, argument.referent)
            ]
            for predicate in analysis.structures
        }

    def word_marks(self, errors: Iterable[_Error]) -> Iterator[Mark]:
        """Each phrase that has something to tell: its arguments, its antecedent, or what the gold labels say."""
        corrections = defaultdict(list)
        for error in errors:
            corrections[error.phrase].append(Answer(f"✗ {error.question}", f"gold is {error.expected}"))
        for index, phrase in enumerate(self._phrases):
            answers = [self._describe_argument(index, argument) for argument in self._arguments.get(index, ())]
            if not answers and phrase.is_predicate and index in self._arguments:
                answers.append(Answer("", remark="no arguments"))
            styles = ["asks"] if answers else []
            if link := self._links.get(index):
                answers.append(self._describe(index, "=", link.antecedent)._replace(probability=link.probability))
            if index in corrections:
                styles.append("wrong")
                answers += corrections[index]
            if answers:
                yield Mark(phrase.span, f"word{index}", " ".join(styles), answers=answers, title=self._title(index))

    def mention_marks(self) -> Iterator[Mark]:
        for group, referent in enumerate(self._referents):
            for phrase in referent.mentions:
                span = self.names.mentions.alone(phrase).span or self._phrases[phrase].content_span
                probability = self._links[phrase].probability if phrase in self._links else None
                yield Mark(span, f"mention{phrase}", "mention", self._colours[group], group, probability)

    def target_marks(self) -> Iterator[Mark]:
        """The whole name at each phrase that a tooltip points to."""
        targets = {argument.referent for arguments in self._arguments.values() for argument in arguments}
        for utterance in self._analysis.utterances:
            targets.update(voice.referent for voice in (utterance.speaker, utterance.addressee) if voice)
        targets.update(link.antecedent for link in self._links.values())
        for phrase in sorted(target for target in targets if isinstance(target, int)):
            yield Mark(self.names.of_phrase(phrase).span or self._phrases[phrase].content_span, f"name{phrase}")

    def speech_marks(self) -> Iterator[Mark]:
        """All that each person says, and the bracket that opens a quote, which tells who says it to whom."""
        for number, utterance, speaker in self._speeches():
            yield Mark(
                utterance.span, f"said{number}", "said", None, self._group(speaker.referent), speaker.probability
            )
            if not self._phrases[first := utterance.phrases.start].is_label:
                voices = {"said by": speaker, "to": utterance.addressee}
                answers = [
                    self._describe(first, label, voice.referent)._replace(probability=voice.probability)
                    for label, voice in voices.items()
                    if voice
                ]
                yield Mark((utterance.span[0], utterance.span[0] + 1), f"quote{number}", answers=answers)

    def speaker_notes(self) -> Iterator[Note]:
        for number, utterance, (referent, probability) in self._speeches():
            if not self._phrases[utterance.phrases.start].is_label:
                group, name = self._groups[self.names.identity(referent)], self.names.of(referent).text
                style = "speaker" if probability >= _SURE_SPEAKER else "speaker faint"
                yield Note(utterance.span[0], name, style, f"quote{number}", self._colours[group], group, probability)

    def _speeches(self) -> Iterator[tuple[int, Utterance, Voice]]:
        """The utterances whose speaker is someone in particular."""
        for number, utterance in enumerate(self._analysis.utterances):
            if utterance.speaker and utterance.speaker.referent is not Exophor.UNSPECIFIED:
                yield number, utterance, utterance.speaker

    def omission_notes(self) -> Iterator[Note]:
        for offset, predicate, argument, text in self._insertions:
            group = self._group(argument.referent)
            colour = None if group is None else self._colours[group]
            yield Note(offset, text, "omitted", f"word{predicate}", colour, group, self._probability(argument))

    def pronoun_notes(self) -> Iterator[Note]:
        """After 彼 or 同社, the name that it stands for."""
        for phrase in self._links:
            own, best = self.names.mentions.alone(phrase), self.names.of(phrase)
            if own.span and best.kind < NameKind.ANAPHOR <= own.kind:
                group = self._group(phrase)
                yield Note(
                    own.span[1], best.text, "gloss", f"word{phrase}", None, group, self.names.certainty(phrase, best)
                )

    def _find_referents(self) -> dict[Referent, _Appearances]:
        names = self.names
        referents: dict[Referent, _Appearances] = {}
        for entity in self._analysis.entities:
            mentions = names.distinct_mentions(entity)
            if len(mentions) > 1 or entity.exophor:
                referents[names.identity(entity.phrases[0])] = _Appearances(names.of_entity(entity).text, mentions)

        def appearances_of(referent: Referent) -> _Appearances:
            first_seen = _Appearances(names.of(referent).text, [referent] if isinstance(referent, int) else [])
            return referents.setdefault(names.identity(referent), first_seen)

        for insertion in self._insertions:
            if insertion.argument.referent is not Exophor.UNSPECIFIED:  # it is no one person
                appearances_of(insertion.argument.referent).omissions.append(insertion.offset)
        for _, _, speaker in self._speeches():
            appearances_of(speaker.referent)
        return referents

    def _find_links(self) -> Iterator[tuple[int, Link]]:
        """A link from each mention to the one before it, with the model's probability for joining it to the chain."""
        probabilities = {link.mention: link.probability for link in self._analysis.links}
        for entity in self._analysis.entities:
            before: Referent | None = entity.exophor
            distinct = set(self.names.distinct_mentions(entity))
            joining = None  # the first phrase of a name is the one that is linked to the earlier name
            for phrase in entity.phrases:
                joining = phrase if joining is None else joining
                if phrase in distinct:
                    if before is not None:
                        yield phrase, Link(phrase, before, probabilities.get(joining, 1.0))
                    before, joining = phrase, None

    def _group(self, referent: Referent) -> int | None:
        return self._groups.get(self.names.identity(referent))

    def _title(self, index: int) -> str:
        """A predicate as it is read, with the rest of its bunsetsu: 記者会見した."""
        if not self._arguments.get(index) or index not in self._agents:
            return ""
        phrases = self._phrases[self._analysis.document.bunsetsu_start(index) : index + 1]
        return "".join(word.text for phrase in phrases for word in phrase.morphemes if word.pos != "特殊")

    def _describe_argument(self, predicate: int, argument: Argument) -> Answer:
        answer = self._describe(predicate, argument.case, argument.referent)
        answer = answer._replace(text=self.names.of_argument(argument).text)
        is_anchor = argument.case == BRIDGING
        is_anyone = argument.referent is Exophor.UNSPECIFIED
        return answer._replace(
            probability=self._probability(argument),
            acts=argument.referent == self._agents.get(predicate) or None,
            remark="omitted" if argument.kind.is_zero else "",
            wording="" if is_anchor or is_anyone else answer.text + PARTICLES.get(argument.case, argument.case),
        )

    def _probability(self, argument: Argument) -> float:
        """The name that is shown is no surer than the links that lead to it."""
        return min(argument.probability, self.names.certainty(argument.referent, self.names.of_argument(argument)))

    def _describe(self, index: int, label: str, referent: Referent) -> Answer:
        answer = Answer(label, self.names.of(referent).text, group=self._group(referent))
        if isinstance(referent, Exophor):
            return answer
        gap = self._phrases[index].sentence - self._phrases[referent].sentence
        distance = f"{abs(gap)} {'sentence' if abs(gap) == 1 else 'sentences'} {'earlier' if gap > 0 else 'later'}"
        return answer._replace(target=f"name{referent}", distance=distance if gap else "")


def _find_errors(analysis: Analysis, gold: Annotation, names: Names) -> Iterator[_Error]:
    """These name the very phrase, since a wrong one and the right one may be in one predicted chain."""

    def listed(referents: Iterable[Referent]) -> str:
        texts = {names.of_phrase(one).text if isinstance(one, int) else one.value for one in referents}
        return "、".join(sorted(texts)) or _NONE

    def described(argument: Argument | None) -> str:
        return f"{listed([argument.referent])} ({argument.kind.value})" if argument else _NONE

    for link in compare_antecedents(analysis, gold):
        if not link.is_right:
            yield _Error(link.mention, "antecedent", listed(link.found), listed(link.expected))
    for verdict in compare_arguments(analysis, gold):
        if not verdict.is_right:
            yield _Error(verdict.predicate, verdict.case, described(verdict.found), described(verdict.expected))
