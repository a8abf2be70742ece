"""Restored text that a person has corrected, as a corpus: 太郎は本を買った。［太郎が］［本を］すぐ読んだ。

It has no phrase numbers, and says less than labelled JSON does. An insertion is a label. A case with none has no
omitted argument, though it may have one that restored text never shows, such as a topic that was just said. Nothing
is said of coreference, of nouns, or of the predicates that take no insertions.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from entpas.errors import InputError
from entpas.io.limits import check_size
from entpas.io.sources import Source, check_decoded, without_byte_order_mark
from entpas.japanese.analysis import CASES, Argument, Exophor, Predicate, Referent, classify_argument
from entpas.japanese.corpora.annotation import COREFERENCE
from entpas.japanese.corpora.labelled import LabelledText
from entpas.japanese.document import Document
from entpas.japanese.layout.characters import normalize
from entpas.japanese.raw_text import RawText
from entpas.japanese.views.restored import INSERTION, SOMEONE, UNNAMED, carried_subject, just_said
from entpas.japanese.wording.placing import PARTICLES, SUBJECT_CASES, Placing, has_verb, is_adnominal
from entpas.japanese.wording.whole_names import Mentions, NameKind

END_OF_DOCUMENT = "EOD"

_CASE_OF = {particle: case for case, particle in PARTICLES.items()}
_PERSON_OF = {name: person for person, name in UNNAMED.items()}
_EXOPHORS = {normalize(exophor.value): exophor for exophor in Exophor}
_EXOPHORS |= dict.fromkeys([SOMEONE, *_PERSON_OF], Exophor.UNSPECIFIED)
_PERSONS = {NameKind.FIRST_PERSON: Exophor.AUTHOR, NameKind.SECOND_PERSON: Exophor.READER}
# Half-width brackets, another particle or a missing ］ make a correction only if the text has that name elsewhere.
_BRACKETS = re.compile(
    rf"""(?P<doubled>［［(?!＃)[^［］\n]+[がをには]］］) | {INSERTION.pattern}
    | [［\[]\s*(?P<typed_name>[^［］\[\]\n]+?)(?P<typed_particle>[がをには])\s*[］\]](?!\()
    | ［(?P<oblique>[^［］\n]+)(?:で|と|から|へ|まで|より|の|も)］
    | ［(?P<unclosed>[^［］\nがをには]+)[がをには](?![^［］]{{0,300}}］)""",
    re.VERBOSE,
)
_MOST_MENTIONS = 20  # of one name, on each side of its predicate


class _Correction(NamedTuple):
    offset: int
    """In the text without the corrections."""
    name: str
    case: str
    line: int

    def __str__(self) -> str:
        return f"［{self.name}{PARTICLES[self.case]}］"


def read_corrected(
    path: Path | str, parse: Callable[[list[RawText]], Sequence[Document]], encoding: str | None = None
) -> Iterator[LabelledText]:
    """A file is one document, or several with a line `EOD` after each. Their ids are the file's name and a number."""
    file = Source(str(path), encoding)
    parts = list(_split_documents(file))
    for number, (first_line, written) in enumerate(parts, start=1):
        check_size(len(written), file.name, first_line)
        text, corrections = _strip_corrections(written, file.name, first_line)
        [document] = parse([RawText(file.default_id if len(parts) == 1 else f"{file.default_id}-{number}", text)])
        yield _Labeller(document, file.name).label(corrections)


def _split_documents(file: Source) -> Iterator[tuple[int, str]]:
    """The number of each one's first line, and its text."""
    lines: list[str] = []
    first_line = 1
    for number, line in enumerate([*file.raw_lines(newline=None), END_OF_DOCUMENT], start=1):
        line = check_decoded(without_byte_order_mark(line), file.name, number)
        if unicodedata.normalize("NFKC", line).strip().upper() != END_OF_DOCUMENT:
            lines.append(line)
            continue
        if "".join(lines).strip():
            yield first_line, "".join(lines)
        lines, first_line = [], number + 1


def _strip_corrections(written: str, file_name: str, line: int) -> tuple[str, list[_Correction]]:
    """The user's own text, with its own brackets, and the corrections that stood in it."""
    prose = re.sub(r"[［\[][^［］\[\]\n]*[］\]]", "", written)
    pieces: list[str] = []
    corrections = []
    done = length = counted = 0
    for match in _BRACKETS.finditer(written):
        line += written.count("\n", counted, match.start())
        counted = match.start()
        doubtful = match["typed_name"] or match["oblique"] or match["unclosed"]
        if doubtful and doubtful not in _EXOPHORS and prose.count(doubtful) < (2 if match["unclosed"] else 1):
            continue
        if match["oblique"]:
            raise InputError(file_name, line, f"{match[0]} must end in が, を, に or は: no other case is analysed")
        if match["unclosed"]:
            raise InputError(file_name, line, f"{match[0]} has no closing ］")
        pieces.append(written[done : match.start()] + (match[0][1:-1] if match["doubled"] else ""))
        length += len(pieces[-1])
        done = match.end()
        if not match["doubled"]:
            name, particle = match["name"] or match["typed_name"], match["particle"] or match["typed_particle"]
            corrections.append(_Correction(length, name.strip(), _CASE_OF[particle], line))
    return "".join(pieces) + written[done:], corrections


class _Labeller:
    def __init__(self, document: Document, file_name: str) -> None:
        self._document, self._phrases, self._file_name = document, document.phrases, file_name
        self._mentions, self._placing = Mentions(document), Placing(document)
        self._ends = [phrase.morphemes[-1].end for phrase in document.phrases]
        self._dependents: dict[int | None, list[int]] = {}
        self._by_name: dict[str, list[int]] = {}
        for index, phrase in enumerate(document.phrases):
            self._dependents.setdefault(phrase.head, []).append(index)
            for name in {_key(self._mentions.alone(index).text), _key(self._mentions.whole(index).text)}:
                self._by_name.setdefault(name, []).append(index)
        self._predicates = [
            index
            for index, phrase in enumerate(document.phrases)
            if phrase.is_predicate and self._placing.takes_insertions(index)
        ]
        self._places: dict[tuple[int, str], int] = {}
        self._at_place: dict[tuple[int, str], list[int]] = {}
        for predicate in self._predicates:
            for case in CASES:
                offset = self._places[predicate, case] = self._placing.offset(
                    self._placing.slot(predicate, case), predicate
                )
                self._at_place.setdefault((offset, case), []).append(predicate)

    def label(self, corrections: Sequence[_Correction]) -> LabelledText:
        labels: dict[int, list[Argument]] = {}
        inserted: dict[int, list[Referent]] = {}
        subject_places = {correction.offset for correction in corrections if correction.case == "ガ"}
        for correction in corrections:
            mentions = self._find_mentions(correction.name)
            predicate = self._find_predicate(correction, mentions, labels)
            case = correction.case
            # A person writes は for any subject. It is the outer one only beside another.
            is_beside_another = self._places.get((predicate, "ガ")) in subject_places
            if case == "ガ２" and not is_beside_another and not self._has_dependent(predicate, "が"):
                case = "ガ"
            referents = self._choose_referents(correction, mentions, predicate)
            person = _PERSON_OF.get(correction.name)
            labels.setdefault(predicate, []).extend(self._arguments(predicate, case, referents, person))
            inserted.setdefault(correction.offset, []).extend(referents)

        structures, optional = [], []
        unknown = {(index, COREFERENCE) for index in range(len(self._phrases))}
        shown = set(self._predicates)
        for predicate in sorted(shown | labels.keys()):
            arguments = labels.get(predicate, [])
            possible: list[Argument] = []
            for case in CASES:
                if any(argument.case == case for argument in arguments):
                    continue
                if predicate not in shown or self._is_hidden(predicate):
                    unknown.add((predicate, case))
                else:
                    shared = inserted.get(self._places[predicate, case], [])
                    possible += self._arguments(predicate, case, [*shared, *self._unshown(predicate, case)])
            structures.append(Predicate(predicate, tuple(arguments)))
            optional.append(Predicate(predicate, tuple(possible)))
        spans = tuple(phrase.span for phrase in self._phrases)
        document = self._document
        return LabelledText(
            document.id, document.text, spans, tuple(structures), unknown=frozenset(unknown), optional=tuple(optional)
        )

    def _find_predicate(self, correction: _Correction, mentions: set[int], labels: dict[int, list[Argument]]) -> int:
        """One whose argument restored text would put there, or else one whose clause it stands in."""
        case = "ガ" if correction.case in SUBJECT_CASES else correction.case
        placed = self._at_place.get((correction.offset, correction.case)) or self._at_place.get(
            (correction.offset, case)
        )
        verbs = {self._placing.main_verb(predicate) for predicate in placed or ()}
        # Where clauses open together, a subject is the outer one's, and an object the inner one's.
        candidates = [*sorted(verbs, reverse=case == "ガ"), *self._predicates_over(correction.offset)]
        if not candidates:
            raise InputError(self._file_name, correction.line, f"no predicate follows {correction} in its sentence")

        def objections(predicate: int) -> tuple[bool, ...]:
            """From the weightiest."""
            return (
                mentions == {predicate},
                (predicate, case) not in self._places or not self._has_room(predicate, correction.case),
                predicate not in verbs,
                any(argument.case == correction.case for argument in labels.get(predicate, ())),
                predicate in verbs and self._is_unlikely(predicate, case),
            )

        return min(candidates, key=objections)

    def _predicates_over(self, offset: int) -> Iterator[int]:
        """Those that the phrase after an offset is, or depends on, from the nearest."""
        index: int | None = bisect_right(self._ends, offset)
        if index == len(self._phrases) or self._document.text.startswith("\n", offset):
            return
        while index is not None:
            if self._phrases[index].is_predicate:
                yield index
            index = self._phrases[index].head

    def _has_room(self, predicate: int, case: str) -> bool:
        """Not if it has a が or を of its own, or is an adjective before its noun. Only a verb takes を."""
        phrase = self._phrases[predicate]
        if case in ("ガ", "ヲ") and self._has_dependent(predicate, PARTICLES[case]):
            return False
        if has_verb(phrase):
            return True
        modifies_noun = phrase.head is not None and is_adnominal(phrase) and self._phrases[phrase.head].is_mention
        return case != "ヲ" and not modifies_noun

    def _is_unlikely(self, predicate: int, case: str) -> bool:
        """Whether another predicate that shares the place has the better claim."""
        phrase = self._phrases[predicate]
        if case != "ガ":
            return phrase.morphemes[-1].conjugation == "タ系連用テ形"  # ［本を］急いで読んだ
        slot = self._placing.slot(predicate, case)
        has_topic = any(index < slot for index in just_said(self._phrases, slot, predicate, case))
        return has_topic or (phrase.is_mention and not has_verb(phrase))

    def _find_mentions(self, written_name: str) -> set[int]:
        """The phrases by that name. Part of a name will do: 山田 or 先生 for 山田先生."""
        name = _key(written_name)
        found = set(self._by_name.get(name, ()))
        if found or not name or name in _EXOPHORS:
            return found
        for whole, indices in self._by_name.items():
            if whole.startswith(name) or whole.endswith(name):
                found.update(index for index in indices if self._mentions.alone(index).kind is not NameKind.CLAUSE)
        if not found:  # it may have more words than our names do: 古い辞書
            for match in re.finditer(re.escape(written_name.strip("「」")), self._document.text):
                found.add(min(bisect_right(self._ends, match.end() - 1), len(self._phrases) - 1))
        return found

    def _choose_referents(self, correction: _Correction, found: set[int], predicate: int) -> list[Referent]:
        """The right answers, from the nearest. Outside quotes and transcripts, 私 is the writer."""
        if exophor := _EXOPHORS.get(_key(correction.name)):
            return [exophor]
        before = sorted((index for index in found if index < predicate), reverse=True)
        after = sorted(index for index in found if index > predicate)
        mentions = before[:_MOST_MENTIONS] + after[:_MOST_MENTIONS]
        if not mentions and correction.name == "私":
            return [Exophor.AUTHOR]
        if not mentions:
            problem = f"the text has no such name as in {correction}; use its own word, or 著者, 読者 or {SOMEONE}"
            raise InputError(self._file_name, correction.line, problem)
        for index in mentions:
            setting, kind = self._phrases[index].setting, self._mentions.alone(index).kind
            if kind in _PERSONS and not setting.quote_depth and setting.turn is None:
                return [_PERSONS[kind], *mentions]
        return [*mentions]

    def _unshown(self, predicate: int, case: str) -> list[Referent]:
        """What may be the argument with no insertion to say so."""
        head = self._phrases[predicate].head
        said = list(just_said(self._phrases, self._placing.slot(predicate, case), predicate, case))
        if case in SUBJECT_CASES and (carried := carried_subject(self._phrases, predicate)) is not None:
            said.append(carried)
        return [*self._dependents.get(predicate, ()), *([] if head is None else [head]), *said]

    def _is_hidden(self, predicate: int) -> bool:
        """Restored text is silent inside a title, and on all but the first predicate of a verb group."""
        return self._placing.main_verb(predicate) != predicate or bool(self._mentions.title_around(predicate))

    def _has_dependent(self, predicate: int, particle: str) -> bool:
        dependents = (self._phrases[index] for index in self._dependents.get(predicate, ()))
        return any(phrase.particles[-1:] == (particle,) and not phrase.is_predicate for phrase in dependents)

    def _arguments(
        self, predicate: int, case: str, referents: Sequence[Referent], person: int | None = None
    ) -> list[Argument]:
        return [
            Argument(case, referent, classify_argument(self._document, predicate, case, referent), person=person)
            for referent in dict.fromkeys(referents)
        ]


def _key(name: str) -> str:
    """Width, white space and quotation marks make no difference."""
    return normalize(name).strip("「」『』")
