"""Scores zero anaphora on labelled text by how far an argument stands from its predicate.

The distance is in sentences, to the nearest mention of the argument's labelled entity, since any mention is right.
"""

from bisect import bisect_right

from entpas.japanese.analysis import Analysis, Exophor
from entpas.japanese.corpora.labelled import LabelledText
from entpas.japanese.scoring.spans import Matching, Verdict, judge_arguments
from entpas.tally import Tally

_BANDS = {"0": 0, "1": 1, "2 to 4": 2, "5 and more": 5}  # each with its least distance
EXOPHORA, ALL = "exophora", "all"
GROUPS = (*_BANDS, EXOPHORA, ALL)


def judge_by_distance(analysis: Analysis, labelled: LabelledText) -> dict[str, Tally]:
    """A tally for each of `GROUPS`. An answer that stands on no labelled phrase is wrong, and counts only in `ALL`."""
    matching = Matching(analysis, labelled)
    sentence_starts: dict[int, int] = {}
    for phrase in analysis.document.phrases:
        sentence_starts.setdefault(phrase.sentence, phrase.span[0])
    starts = sorted(sentence_starts.values())
    sentences = [bisect_right(starts, end - 1) for _, end in labelled.spans]

    def group_of(verdict: Verdict) -> str | None:
        if isinstance(verdict.referent, Exophor):
            return EXOPHORA
        if verdict.referent is None or not isinstance(verdict.predicate, int):
            return None
        mentions = [place for place in range(len(sentences)) if matching.corefer(place, verdict.referent)]
        distance = min(abs(sentences[mention] - sentences[verdict.predicate]) for mention in mentions)
        return [band for band, least in _BANDS.items() if least <= distance][-1]

    tallies = dict.fromkeys(GROUPS, Tally())
    for verdict in judge_arguments(analysis, labelled, matching):
        if verdict.kind.is_zero:
            for group in filter(None, (group_of(verdict), ALL)):
                tallies[group] = Tally.total(tallies[group], verdict.tally)
    return tallies
