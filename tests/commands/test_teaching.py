"""The commands of docs/teaching.md, as a user types them in a folder of their own."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

# In this workshop, whoever is handed a thing does the next step, though a reader might take it for the giver.
JOBS = [
    ("青木", "石田", "図面", "寸法を測った"),
    ("上野", "江口", "伝票", "金額を調べた"),
    ("大西", "加藤", "見本", "色を比べた"),
    ("木村", "久保", "部品", "傷を探した"),
    ("小林", "斎藤", "名簿", "住所を直した"),
    ("清水", "鈴木", "原稿", "誤字を数えた"),
    ("関口", "高橋", "工具", "刃を研いだ"),
    ("千葉", "土屋", "写真", "日付を書いた"),
    ("中村", "西田", "小包", "重さを量った"),
    ("野口", "橋本", "地図", "道順を覚えた"),
]


def test_ten_corrected_documents_are_learnt(tmp_path, entpas):
    pytest.importorskip("allennlp")
    page = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    analyse, train, use = re.findall(r"```\n(.*?)```", page, re.DOTALL)
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(commands):
        done = subprocess.run(["bash", "-ec", commands], cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-2000:]
        return done.stdout

    def score(model):
        return json.loads(entpas("score", tmp_path / "corrected", "--model", model, "--output", "json"))["zar"]["f1"]

    (tmp_path / "texts").mkdir()
    for giver, taker, thing, step in JOBS:
        text = f"{giver}さんは{taker}さんに{thing}を渡した。{step}。\n"
        (tmp_path / f"texts/{giver}.txt").write_text(text, encoding="utf-8")
    run(analyse)
    for giver, taker, _, _ in JOBS:
        file = tmp_path / f"corrected/{giver}.txt"
        corrected = re.sub("［.*?］", "", file.read_text(encoding="utf-8")).replace("。", f"。［{taker}さんが］", 1)
        file.write_text(corrected, encoding="utf-8")
    run(train)
    assert score("fast") < 0.5
    assert score(tmp_path / "tuned.entpas") == 1
    assert "石田さんは寸法を測った。" in run(use)
