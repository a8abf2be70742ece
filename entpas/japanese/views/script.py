"""A text as a script: a row for each utterance and each stretch of narration, in order."""

from bisect import bisect_left
from collections.abc import Iterator

from entpas.japanese.analysis import Analysis, Exophor, Utterance, Voice
from entpas.japanese.names import Names
from entpas.japanese.views.resolved import Resolved
from entpas.views.csv import Cell

COLUMNS = ("id", "speaker", "addressee", "text", "translatable", "speaker_percent")
UNKNOWN_SPEAKER = "？"
"""A script is read back with an empty speaker as narration, so a speaker who is not known needs a mark."""


def script_rows(analysis: Analysis, names: Names, translatable: Resolved) -> Iterator[list[Cell]]:
    document, changes = analysis.document, translatable.changes
    starts = [change.span[0] for change in changes]

    def name_of(voice: Voice | None) -> str | None:
        return names.of(voice.referent).text if voice and voice.referent is not Exophor.UNSPECIFIED else None

    for (start, end), utterance in _stretches(analysis):
        if not (text := document.shown(start, end).strip()):
            continue
        changed, done = "", start
        for number in range(bisect_left(starts, start), bisect_left(starts, end)):
            changed += document.shown(done, starts[number]) + translatable.words[number]
            done = changes[number].span[1]
        changed = (changed + document.shown(done, end)).strip()
        if utterance is None:
            yield [document.id, None, None, text, changed, None]
        elif utterance.speaker and (speaker := name_of(utterance.speaker)):
            percent = round(100 * utterance.speaker.probability)
            yield [document.id, speaker, name_of(utterance.addressee), text, changed, percent]
        else:
            yield [document.id, UNKNOWN_SPEAKER, name_of(utterance.addressee), text, changed, None]


def _stretches(analysis: Analysis) -> Iterator[tuple[tuple[int, int], Utterance | None]]:
    """Narration ends at each paragraph. A turn's label is in no stretch, since it has a column of its own."""
    phrases = analysis.document.phrases
    opening = {utterance.phrases.start: utterance for utterance in analysis.utterances}
    index, start = 0, phrases[0].start if phrases else 0
    while index < len(phrases):
        if utterance := opening.get(index):
            yield utterance.span, utterance
            index, end = utterance.phrases.stop, utterance.span[1]
        else:
            index, end = index + 1, start
        if (
            index == len(phrases)
            or index in opening
            or phrases[index].setting.paragraph != phrases[index - 1].setting.paragraph
        ):
            last = phrases[index - 1]
            # What follows a quote in its last phrase, such as と, opens the narration.
            if utterance is None or last.morphemes[-1].end > end:
                yield (end, last.span[1]), None
            start = phrases[index].start if index < len(phrases) else end
        else:
            start = end
