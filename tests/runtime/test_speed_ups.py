"""What makes a run quicker must not change its answers."""

import os
import sys
import threading

import numpy as np
import pytest

from entpas import load_japanese
from entpas.commands import progress
from entpas.runtime import rounding_cache
from entpas.runtime.batching import run_by_size
from entpas.runtime.watching import announce_work, report_work, watcher

WEIGHTS = [("matrix", np.arange(15, dtype=np.int8).reshape(3, 5)), ("scales", np.ones(3, dtype=np.float32))]


@pytest.fixture
def rounded(tmp_path, monkeypatch):
    """Gives the cached weights, and whether they had to be made."""
    monkeypatch.setattr(rounding_cache.constants, "HF_ASSETS_CACHE", str(tmp_path / "cache"))

    def get(source):
        made = []
        weights = rounding_cache.cached([source], lambda: made.append(True) or WEIGHTS)
        np.testing.assert_equal(weights, WEIGHTS)
        return bool(made)

    return get


def test_rounded_weights_are_kept_for_their_own_source(rounded):
    assert [rounded(b"one"), rounded(b"one"), rounded(b"two")] == [True, False, True]


@pytest.mark.parametrize(
    "spoil", [lambda kept: b"", lambda kept: kept[:-9], lambda kept: kept[:-99] + b"?" + kept[-98:]]
)
def test_a_damaged_cache_is_made_again(rounded, tmp_path, spoil):
    rounded(b"one")
    [file] = (tmp_path / "cache/entpas").iterdir()
    file.write_bytes(spoil(file.read_bytes()))
    assert [rounded(b"one"), rounded(b"one")] == [True, False]


def test_the_oldest_rounded_weights_make_way(rounded, tmp_path):
    rounded(b"old")
    [oldest] = (tmp_path / "cache/entpas").iterdir()
    os.utime(oldest, (0, 0))
    for source in (b"1", b"2", b"3", b"4"):
        rounded(source)
    assert [rounded(b"1"), rounded(b"old")] == [False, True]


def test_a_cache_that_cannot_be_written_costs_only_time(rounded, tmp_path):
    (tmp_path / "cache").touch()
    assert [rounded(b"one"), rounded(b"one")] == [True, True]


def test_batches_run_side_by_side_in_order_and_under_the_caller_s_watcher():
    both, reports = threading.Barrier(2, timeout=20), []

    def run(batch):
        both.wait()
        return [-number for number in batch]

    token = watcher.set(reports.append)
    assert run_by_size(run, [3, 1, 4, 2], [3, 1, 4, 2], budget=1, threads=2) == [-3, -1, -4, -2]
    watcher.reset(token)
    assert len(reports) == 4


def test_a_long_text_has_the_same_answers_on_one_thread_and_on_three(monkeypatch):
    analyze, text = load_japanese(), "母は箱を開けた。\n「何を入れたの？」\n弟は黙って外へ出た。\n" * 70
    results = []
    for threads in ("1", "3"):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        results.append(analyze(text).to_json())
    assert results[0] == results[1]


def test_progress_shows_within_one_document(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "_DELAY", -1)
    shown = progress.Progress()
    with shown.watching():
        announce_work(1000)
        report_work(100)
        report_work(300)
        shown._bar.refresh()
    shown.close()
    assert "40% of the next" in capsys.readouterr().err
