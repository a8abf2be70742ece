"""The marked scenes of data/scenes, and their way to labelled JSON lines."""

import json
import subprocess
import sys

from entpas.japanese.corpora.labelled import read_labelled
from scripts.marked_scenes import read_scenes
from tests.support import ROOT

# The marks go against what any model would say, so that they cannot be right by chance.
MARKED = """=== novel
姉{B}は本屋で兄{A}に会った。
A>B「私{A}は地図を探している」と姉{B}の前で声がした。
B>「もう見つけた[? を=本屋]」
彼らは外へ出た。
"""


def test_marks_leave_the_text_and_keep_their_places(tmp_path):
    (file := tmp_path / "a.txt").write_text(MARKED, encoding="utf-8")
    [scene] = read_scenes(file)
    assert scene.text.startswith("姉は本屋で兄に会った。\n「私は地図を")
    assert [(scene.text[at], letter) for at, letter in scene.mentions.items()] == list(
        zip("姉兄私姉", "BAAB", strict=True)
    )
    assert {scene.text[at : at + 2]: voices for at, voices in scene.quotes.items()} == {
        "「私": ("A", "B"),
        "「も": ("B", None),
    }
    assert {scene.text[at]: slots for at, slots in scene.omitted.items()} == {"た": {"ガ": "?", "ヲ": "本屋"}}


def test_marks_come_before_the_model_and_the_model_fills_in_the_rest(tmp_path):
    (file := tmp_path / "a.txt").write_text(MARKED, encoding="utf-8")
    command = [sys.executable, ROOT / "scripts/label_scenes.py", file, "--model", "fast"]
    (labelled := tmp_path / "a.jsonl").write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
    assert [one.genre for one in read_labelled(labelled)] == ["novel"]
    record = json.loads(labelled.read_text(encoding="utf-8"))
    words = [record["text"][slice(*phrase["span"])] for phrase in record["phrases"]]

    def word(referent):
        return referent and (referent["exophor"] or words[referent["phrase"]])

    arguments = {
        words[one["phrase"]]: {each["case"]: word(each) for each in one["arguments"]} for one in record["predicates"]
    }
    assert arguments["見つけた」"] == {"ガ": "不特定:人", "ヲ": "本屋で"}
    assert arguments["会った。"] == {"ガ": "姉は", "ニ": "兄に"}
    assert [(word(one["speaker"]), word(one["addressee"])) for one in record["utterances"]] == [
        ("兄に", "姉は"),
        ("姉は", None),
    ]
    assert [[words[index] for index in entity["phrases"]] for entity in record["entities"]] == [
        ["姉は", "姉の"],
        ["兄に", "「私は"],
    ]


def test_no_mark_of_the_bundled_scenes_is_left_in_their_text():
    scenes = [scene for file in sorted((ROOT / "data/scenes").glob("*.txt")) for scene in read_scenes(file)]
    assert len(scenes) > 1000
    assert [scene.id for scene in scenes if set(scene.text) & set("{}[]>")] == []
