"""What the layout knows, as arrays: who says each phrase, to whom, and where it stands on the page."""

from collections.abc import Sequence

import numpy as np

from entpas.japanese.document import Document, Phrase

PLACES = ("paragraph", "section", "quote depth", "utterance", "speaker", "addressee", "named speaker")
"""Numbers, with -1 for none. An utterance is a turn of a transcript, or a quote that is more than a title."""
POINTERS = (
    "label",
    "label before",
    "label after",
    "subject of saying",
    "subject before the quote",
    "subject after the quote",
    "latest topic",
    "latest subject",
)
"""Indices of phrases, with -1 for none. The labels before and after are those of another speaker."""
_PRONOUNS = {
    "first person": "私 わたし わたくし あたし 僕 ぼく 俺 おれ わし 我々 われわれ 自分 うち 当社 弊社 当方",
    "second person": "あなた 貴方 あんた 君 きみ お前 おまえ そちら 貴社 御社 皆さん 皆様",
    "he": "彼 かれ",
    "she": "彼女",
}
CUES = (*_PRONOUNS, "label", "in a turn", "in a quote", "in an inner quote", "opens paragraph", "opens section")

_PRONOUN_CUES = {word: CUES.index(kind) for kind, words in _PRONOUNS.items() for word in words.split()}
_SUBJECT_PARTICLES = {("は",), ("が",), ("も",)}
_NONE = -1


def describe_voices(document: Document) -> dict[str, np.ndarray]:
    """`places` is (phrases, PLACES), `pointers` (phrases, POINTERS) and `cues` (phrases, CUES)."""
    phrases = document.phrases
    places = np.full((len(phrases), len(PLACES)), _NONE, dtype=np.int64)
    pointers = np.full((len(phrases), len(POINTERS)), _NONE, dtype=np.int64)
    cues = np.zeros((len(phrases), len(CUES)), dtype=bool)
    if not phrases:
        return {"places": places, "pointers": pointers, "cues": cues}

    places[:, :3] = [phrase.setting[:3] for phrase in phrases]
    utterances = _find_utterances(phrases)
    for number, utterance in enumerate(utterances):
        places[utterance, 3] = number
        if phrases[utterance.start].setting.turn is None:
            pointers[utterance, 3:6] = _find_sayers(phrases, utterance)
    _describe_turns(phrases, [turn for turn in utterances if phrases[turn.start].setting.speaker], places, pointers)

    # A quote has topics of its own, and the narration goes on with those from before it.
    latest: dict[int, tuple[int, int]] = {}
    rows = []
    for index, (phrase, utterance) in enumerate(zip(phrases, places[:, 3].tolist(), strict=True)):
        topic, subject = latest.get(utterance, (_NONE, _NONE))
        rows.append((topic, subject))
        if _is_subject(phrase):
            latest[utterance] = (topic, index) if phrase.particles == ("が",) else (index, subject)
        if phrase.is_label:
            cues[index, 4] = True
        elif (pronoun := _PRONOUN_CUES.get(phrase.content_word)) is not None:
            cues[index, pronoun] = True
    pointers[:, 6:] = rows
    cues[:, 5], cues[:, 6], cues[:, 7] = places[:, 4] >= 0, places[:, 2] > 0, places[:, 2] > 1
    cues[1:, 8:] = places[1:, :2] != places[:-1, :2]
    return {"places": places, "pointers": pointers, "cues": cues}


def _is_subject(phrase: Phrase) -> bool:
    return phrase.is_mention and phrase.particles in _SUBJECT_PARTICLES


def _find_utterances(phrases: Sequence[Phrase]) -> list[slice]:
    runs: list[slice] = []
    before = None
    for index, phrase in enumerate(phrases):
        setting = phrase.setting
        key = (setting.turn, None) if setting.turn is not None else (None, setting.quote)
        if key != (None, None):
            runs.append(slice(runs.pop().start if key == before else index, index + 1))
        before = key

    def is_speech(run: slice) -> bool:
        is_sentence = run.start == 0 or phrases[run.start - 1].sentence != phrases[run.start].sentence
        is_sentence = is_sentence and phrases[run.stop - 1].head is None
        is_turn = phrases[run.start].setting.turn is not None
        return is_turn or is_sentence or any(phrase.is_predicate for phrase in phrases[run])

    return list(filter(is_speech, runs))


def _find_sayers(phrases: Sequence[Phrase], quote: slice) -> tuple[int, int, int]:
    """The subject of the verb that takes the quote, and the nearest subjects of the narration on each side."""
    first, last = phrases[quote.start], phrases[quote.stop - 1]
    subjects = [
        index
        for index in range(max(quote.start - 40, 0), min(quote.stop + 20, len(phrases)))
        if _is_subject(phrases[index]) and not phrases[index].setting.quote_depth
        if first.sentence - 2 <= phrases[index].sentence <= last.sentence + 1
    ]
    sayer, verb = _NONE, last.head
    while verb is not None and sayer == _NONE:  # a topic depends on the last of some conjoined verbs
        sayer = next((index for index in subjects if phrases[index].head == verb), _NONE)
        verb = phrases[verb].head
    before = max((index for index in subjects if index < quote.start), default=_NONE)
    return sayer, before, min((index for index in subjects if index >= quote.stop), default=_NONE)


def _describe_turns(phrases: Sequence[Phrase], turns: list[slice], places: np.ndarray, pointers: np.ndarray) -> None:
    names = [str(phrases[turn.start].setting.speaker) for turn in turns]
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    labels = [turn.start if phrases[turn.start].is_label else _NONE for turn in turns]
    for position, (turn, name) in enumerate(zip(turns, names, strict=True)):
        before = next((at for at in range(position - 1, -1, -1) if names[at] != name), None)
        after = next((at for at in range(position + 1, len(turns)) if names[at] != name), None)
        pointers[turn, :3] = [_NONE if at is None else labels[at] for at in (position, before, after)]
        partner = after if before is None else before
        addressee = _NONE if partner is None else numbers[names[partner]]
        for phrase in phrases[turn][1:2]:
            if phrase.morphemes[0].text in "@＠" or phrase.setting.addressee:
                addressee = numbers.get(phrase.content, _NONE)
        places[turn, 4:6] = numbers[name], addressee
    for index, phrase in enumerate(phrases if turns else ()):
        if phrase.is_mention:
            places[index, 6] = numbers.get(phrase.content, numbers.get(phrase.content_word, _NONE))
