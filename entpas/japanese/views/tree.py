"""The terminal view: each sentence, who says it, its predicates with their arguments, and then the chains."""

import os
from collections import defaultdict
from typing import IO

from entpas.japanese.analysis import BRIDGING, Analysis, Argument, ArgumentKind, Entity, Predicate, Utterance
from entpas.japanese.document import Document
from entpas.japanese.lexicon import ADDRESSEE, SPEAKER
from entpas.japanese.names import Names
from entpas.views.columns import align_columns
from entpas.views.terminal import printable

_BOLD, _CYAN, _PLAIN = "\x1b[1m", "\x1b[36m", "\x1b[0m"
_VOICES = {SPEAKER: "the speaker", ADDRESSEE: "the addressee"}


def wants_colour(stream: IO[str]) -> bool:
    """Not in a pipe, nor when NO_COLOR is set."""
    if not stream.isatty() and "FORCE_COLOR" not in os.environ:
        return False
    from rich.console import Console  # slow to import

    console = Console(file=stream)
    return console.color_system is not None and not console.no_color and not console.legacy_windows


def render_tree(analysis: Analysis, colour: bool = False) -> str:
    document, names = analysis.document, Names(analysis)
    lines = [f"# {_one_line(document.id)}"]
    by_sentence = defaultdict(list)
    for predicate in analysis.structures:
        by_sentence[document.phrases[predicate.phrase].sentence].append(predicate)
    spoken = {index for utterance in analysis.utterances for index in utterance.phrases}
    # A turn with a label shows its speaker already.
    quotes = defaultdict(list)
    for utterance in analysis.utterances:
        if utterance.speaker and not document.phrases[utterance.phrases.start].is_label:
            quotes[document.phrases[utterance.phrases.start].sentence].append(utterance)
    for phrases in document.sentences:
        sentence = phrases[0].sentence
        lines += ["", f"{sentence + 1}. " + _one_line(document.shown(phrases[0].start, phrases[-1].span[1]))]
        lines += [f"   {_utterance_line(utterance, names)}" for utterance in quotes[sentence]]
        for predicate in by_sentence[sentence]:
            described = _predicate_lines(predicate, document, names, colour, predicate.phrase in spoken)
            lines += [f"   {line}" for line in described]
    chains = [f"   {line}" for entity in analysis.entities if (line := _chain_line(entity, document, names))]
    if chains:
        lines += ["", "Chains, with sentence numbers:", *chains]
    return "\n".join(lines) + "\n\n"


def _one_line(text: str) -> str:
    return printable(" ".join(text.splitlines()))


def _utterance_line(utterance: Utterance, names: Names) -> str:
    voices = {"said by": utterance.speaker, "to": utterance.addressee}
    return " ".join(
        f"{word} {_one_line(names.of(voice.referent).text)} ({voice.probability:.2f})"
        for word, voice in voices.items()
        if voice
    )


def _chain_line(entity: Entity, document: Document, names: Names) -> str | None:
    """None for a chain that only joins the parts of one name."""
    mentions = [entity.exophor.value] if entity.exophor else []
    for index in names.distinct_mentions(entity):
        mentions.append(f"{_one_line(names.mentions.alone(index).text)} ({document.phrases[index].sentence + 1})")
    return " = ".join(mentions) if len(mentions) > 1 else None


def _predicate_lines(
    predicate: Predicate, document: Document, names: Names, colour: bool, is_spoken: bool
) -> list[str]:
    def paint(text: str, style: str) -> str:
        return style + text + _PLAIN if colour else text

    index = predicate.phrase
    arguments = [argument for argument in predicate.arguments if not names.is_inside_name(index, argument.referent)]
    if predicate.nominal and not arguments:
        return []
    phrases = document.phrases[names.mentions.compound_start(index) : index + 1]
    lines = [paint(_one_line(document.shown(phrases[0].start, phrases[-1].span[1])), _BOLD)]
    rows = align_columns([_argument_cells(argument, index, names, is_spoken) for argument in arguments])
    for number, (row, argument) in enumerate(zip(rows, arguments, strict=True), start=1):
        branch = "└" if number == len(rows) else "├"
        lines.append(f"{branch}─ {paint(row, _CYAN) if argument.kind.is_zero else row}")
    return lines


def _argument_cells(argument: Argument, predicate: int, names: Names, is_spoken: bool) -> list[str]:
    name = _one_line(names.of_argument(argument).text)
    remarks = ["bridging"] if argument.case == BRIDGING else []
    if argument.kind.is_zero:
        name = f"[{name}]"
        remarks += ["omitted", _place_of(argument, predicate)]
    if is_spoken and argument.person in _VOICES:
        remarks.append(f"{_VOICES[argument.person]} ({argument.person_probability:.2f})")
    return [argument.case, name, f"{argument.probability:.2f}", ", ".join(remarks)]


def _place_of(argument: Argument, predicate: int) -> str:
    if not isinstance(argument.referent, int):
        return "outside the text"
    if argument.kind is ArgumentKind.INTRA:
        return "same sentence"
    return "earlier sentence" if argument.referent < predicate else "later sentence"
