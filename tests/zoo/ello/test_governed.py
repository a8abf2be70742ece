import json

from entpas.zoo.ello.palinka_reader import PalinkaReader


def test_only_the_listed_occurrences_lose_their_connective_and_relation(tmp_path):
    labels = [
        {"pronoun": [10, 14], "antecedent": [0, 4], "connective": [6, 9], "relation": "CAUSAL"},
        {"pronoun": [25, 29], "antecedent": [0, 4], "connective": [22, 24], "relation": "ADDITIVE"},
    ]
    lines = [{"id": name, "text": "Nevó. Por ello pienso en ello.", "occurrences": labels} for name in "abc"]
    (tmp_path / "gold.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    (tmp_path / "governed.tsv").write_text("id\tpronoun\na\t25\nb\t\n")
    windows = PalinkaReader(governed=str(tmp_path / "governed.tsv")).read_windows(tmp_path / "gold.jsonl")
    kept = [True, False, False, False, True, True]
    assert [bool(window.connective) for window in windows] == [bool(window.relation) for window in windows] == kept
    assert all(window.antecedent for window in windows)
