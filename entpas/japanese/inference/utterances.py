"""What the layout alone tells of speech: the turns of a transcript, and the quotes that may be speech."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from entpas.japanese.document import Document, Phrase

_CLOSERS = "」｣』”〟"


class Turn(NamedTuple):
    """A subtitle or a quoted mail may have neither a speaker nor an addressee."""

    phrases: range
    speaker: int | None
    """Its label."""
    addressee: int | None
    """The name that follows its label, or else the label of the last other speaker."""
    names_addressee: bool = False


def find_quotes(document: Document) -> list[range]:
    """The phrases of each outermost quote. A quote inside a turn is part of that turn."""
    return list(_runs([phrase.setting.quote if phrase.setting.turn is None else None for phrase in document.phrases]))


def find_turns(document: Document) -> list[Turn]:
    phrases = document.phrases
    runs = list(_runs([phrase.setting.turn for phrase in phrases]))
    labels = [run.start for run in runs if phrases[run.start].is_label]
    # Whoever speaks first addresses the one who answers.
    partners = _last_other_speakers(phrases, labels[::-1]) | _last_other_speakers(phrases, labels)
    turns = []
    for run in runs:
        if not phrases[run.start].is_label:
            turns.append(Turn(run, None, None))
        elif len(run) > 1 and phrases[run.start].setting.addressee:
            turns.append(Turn(run, run.start, run[1], names_addressee=True))
        else:
            turns.append(Turn(run, run.start, partners.get(run.start)))
    return turns


def span_of(document: Document, utterance: range) -> tuple[int, int]:
    """A quote runs from bracket to bracket, without the と after it. A turn is what follows its label."""
    first, last = document.phrases[utterance[0]], document.phrases[utterance[-1]]
    end = last.morphemes[-1].end
    if first.setting.turn is None:
        end = max((word.end for word in last.morphemes if word.text[-1] in _CLOSERS), default=end)
    elif first.is_label and len(utterance) > 1:
        first = document.phrases[utterance[1]]
    return first.morphemes[0].start, end


def _runs(numbers: Sequence[int | None]) -> Iterator[range]:
    start = 0
    for number, run in groupby(numbers):
        stop = start + len(list(run))
        if number is not None:
            yield range(start, stop)
        start = stop


def _last_other_speakers(phrases: Sequence[Phrase], labels: Sequence[int]) -> dict[int, int]:
    """For each label, the last before it that has another name."""
    found: dict[int, int] = {}
    for before, label in zip(labels, labels[1:], strict=False):
        if phrases[before].setting.speaker != phrases[label].setting.speaker:
            found[label] = before
        elif before in found:
            found[label] = found[before]
    return found
