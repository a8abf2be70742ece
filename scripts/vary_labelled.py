"""Print labelled JSON lines again with small edits, which leave the labels true and so give more of them for free.

People get other names, an overt "I" or "you" is left out, "said X" is deleted, and a chat of two becomes a scene.
"""

import json
import random
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any, NamedTuple

from make_examples import WORDS

from entpas.io.sources import Source
from entpas.japanese.lexicon import PRONOUNS
from entpas.japanese.parsing.morpheme_analyzer import MecabAnalyzer

Record = dict[str, Any]
_SEXES = {"he": "郎太介夫雄男也輔平司二一吉助樹", "she": "子美香奈恵衣花菜咲里江"}
_TAG = re.compile(r"(?<=」)と[^。「」\n]{0,14}(?:言|云|答え|聞|訊|尋ね|叫|つぶや|呟)[^。「」\n、]{0,6}。(?=\n)")
_TURN = re.compile(r"^(?P<name>[^\s:：「」]{1,10})[:：] ?(?P<said>[^「」\n]+)$", re.MULTILINE)
_SAYING = ("が言った。", "は言った。", "が口を開いた。", "は笑った。", "が顔を上げた。", "はうなずいた。")


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


def apply(record: Record, edits: list[Edit]) -> Record:
    """What pointed at a deleted phrase points at the nearest other mention. With none, nothing is changed."""

    def move(offset: int) -> int:
        before = [edit for edit in edits if edit.start < offset]
        return offset + sum(len(edit.text) - (min(edit.end, offset) - edit.start) for edit in before)

    spans = [[move(edge) for edge in phrase["span"]] for phrase in record["phrases"]]
    kept = [index for index, (start, end) in enumerate(spans) if start < end]
    numbers = {index: number for number, index in enumerate(kept)}
    entity_of = {index: entity for entity in record["entities"] for index in entity["phrases"]}

    def point(referent: Record | None) -> Record | None:
        if not referent or (index := referent.get("phrase")) is None:
            return referent
        entity = entity_of.get(index, {"phrases": [index], "exophor": None})
        if index not in numbers and entity["exophor"]:
            return referent | {"phrase": None, "exophor": entity["exophor"]}
        mentions = [mention for mention in entity["phrases"] if mention in numbers]
        return referent | {
            "phrase": numbers[min(mentions, key=lambda mention: (mention > index, abs(mention - index)))]
        }

    try:
        predicates = [
            predicate | {"phrase": numbers[predicate["phrase"]], "arguments": list(map(point, predicate["arguments"]))}
            for predicate in record["predicates"]
            if predicate["phrase"] in numbers
        ]
        utterances = [
            {
                "span": list(map(move, one["span"])),
                "speaker": point(one["speaker"]),
                "addressee": point(one["addressee"]),
            }
            for one in record["utterances"]
        ]
    except ValueError:
        return record
    entities = [
        entity | {"phrases": mentions}
        for entity in record["entities"]
        if (mentions := [numbers[index] for index in entity["phrases"] if index in numbers])
    ]
    text = record["text"]
    for edit in sorted(edits, reverse=True):
        text = text[: edit.start] + edit.text + text[edit.end :]
    labels = {"predicates": predicates, "entities": entities, "utterances": utterances}
    return record | {"text": text, "phrases": [{"span": spans[index]} for index in kept], **labels}


def swap_names(record: Record, chance: random.Random) -> Iterator[Edit]:
    """A surname for a surname, and a given name for one of the same sex."""
    text = record["text"]
    unused = {kind: [name for name in WORDS[kind].split() if name not in text] for kind in ("surname", *_SEXES)}
    swaps: dict[str, str] = {}
    for word in (word for line in text.split() for word in MecabAnalyzer()(line)):
        if word.subpos == "人名" and len(word.text) > 1 and word.text not in swaps:
            sexes = [kind for kind, endings in _SEXES.items() if word.text[-1] in endings]
            kinds = ["surname"] if ":姓" in word.semantics else sexes
            if kinds and (names := unused[kinds[0]]):
                swaps[word.text] = names.pop(chance.randrange(len(names)))
    for match in re.finditer("|".join(sorted(map(re.escape, swaps), key=len, reverse=True)), text) if swaps else ():
        yield Edit(*match.span(), swaps[match[0]])


def leave_out_pronouns(record: Record, chance: random.Random) -> Iterator[Edit]:
    """Only a topic that nothing modifies, and that is not the first mention of its person."""
    modified = {phrase.get("head") for phrase in record["phrases"]}
    for entity in record["entities"]:
        for index in entity["phrases"][0 if entity["exophor"] else 1 :]:
            start, end = record["phrases"][index]["span"]
            match = re.fullmatch(r"[「\s]*((\w+)は、?)", record["text"][start:end])
            if match and match[2] in PRONOUNS and index not in modified and chance.random() < 0.6:
                yield Edit(start + match.start(1), end)


def leave_out_tags(record: Record, chance: random.Random) -> Iterator[Edit]:
    return (Edit(*tag.span()) for tag in _TAG.finditer(record["text"]) if chance.random() < 0.6)


def as_scene(record: Record, chance: random.Random) -> Record:
    """Each turn of a chat of two becomes a quote. The first two are introduced by narration, and some others."""
    turns = list(_TURN.finditer(record["text"]))
    phrase_at = {phrase["span"][0]: index for index, phrase in enumerate(record["phrases"])}
    labels = {turn["name"]: phrase_at.get(turn.start()) for turn in reversed(turns)}
    if len(labels) != 2 or None in labels.values() or len(turns) != len(record["text"].splitlines()):
        return record
    edits, utterances = [], []
    for number, turn in enumerate(turns):
        is_introduced = number < 2 or turn["name"] == turns[number - 1]["name"] or chance.random() < 0.25
        opening = chance.choice(_SAYING) + "\n「" if is_introduced else "「"
        said = turn.start("said")
        edits.append(Edit(turn.end("name") if is_introduced else turn.start(), said))
        edits.append(Edit(said, said + 1, opening + turn["said"][0]))
        edits.append(Edit(turn.end() - 1, turn.end(), turn["said"][-1].removesuffix("。") + "」"))
        other = next(label for name, label in labels.items() if name != turn["name"])
        voices = {"speaker": {"phrase": labels[turn["name"]]}, "addressee": {"phrase": other}}
        utterances.append({"span": list(turn.span("said")), **voices})
    if any(len(turn["said"]) < 2 for turn in turns):
        return record
    scene = apply(record | {"utterances": utterances}, edits)
    # The narration and the bracket were written into the first phrase of each turn, and are no part of it.
    starts = {utterance["span"][0] for utterance in scene["utterances"]}
    for part in (*scene["phrases"], *scene["utterances"]):
        if part["span"][0] in starts and (bracket := scene["text"].find("「", *part["span"])) >= 0:
            part["span"][0] = bracket
    return scene if scene["text"] != record["text"] else record


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE")
    chance = random.Random(0)
    for file in parser.parse_args().files:
        for line in Source(file).lines():
            varied = record = json.loads(line.text)
            for find_edits in (leave_out_pronouns, leave_out_tags, swap_names):
                varied = apply(varied, list(find_edits(varied, chance)))
            varied = as_scene(varied, chance)
            if varied["text"] != record["text"] and varied["utterances"]:
                print(json.dumps(varied | {"id": f"varied-{record['id']}"}, ensure_ascii=False))


if __name__ == "__main__":
    main()
