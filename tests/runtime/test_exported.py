"""Exported models: their answers, their file, and their encoder."""

import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from entpas import load_ello, load_japanese
from entpas.commands import main
from entpas.ello.corpus import read_corpus as read_spanish
from entpas.errors import ModelError
from entpas.japanese.knp import parse_document, read_corpus
from entpas.japanese.raw_text import RawText
from entpas.loading import is_light
from entpas.runtime import hub
from entpas.runtime.model_file import FORMAT_VERSION, read_parts
from entpas.runtime.shared_weights import put_back_shared
from entpas.runtime.subwords import WordByWord
from entpas.zoo.export import export
from tests.ello.support import TRAIN as SPANISH
from tests.support import NOUNS, ROOT, TRAIN, assert_holds

ARCHIVES = ROOT / "fixtures/archives"
DOCUMENTS = [parse_document(knp) for file in (TRAIN, NOUNS) for knp in read_corpus(file)]
# The last is longer than a window of the encoder, and is read in excerpts.
TEXTS = [document.text for document in DOCUMENTS] + ["", "。", "猫", "寝た", "".join(one.text for one in DOCUMENTS) * 2]


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    for name in ("fast", "accurate", "chunker", "parser", "span"):
        assert main(["export", str(ARCHIVES / f"{name}.tar.gz"), str(folder / name)]) == 0
    return folder


@pytest.mark.parametrize("name", ["fast", "accurate"])
@pytest.mark.parametrize("batch_size", [1, 7])
def test_an_export_gives_its_archive_s_answers_in_batches_that_it_never_saw(exports, name, batch_size):
    def analyse(path_of):
        stages = {stage: path_of(stage) for stage in ("chunker", "parser")}
        analyzer = load_japanese(path_of(name), preprocessor=stages)
        texts = [RawText(str(number), text) for number, text in enumerate(TEXTS)]
        return [result.to_json() for result in analyzer.analyze(texts, batch_size)]

    expected = analyse(lambda model: ARCHIVES / f"{model}.tar.gz")
    assert sum(len(predicate["arguments"]) for record in expected for predicate in record["predicates"]) > 50
    assert_holds(analyse(lambda model: exports / model), expected)


@pytest.mark.parametrize("batch_size", [1, 5])
def test_an_exported_span_model_gives_its_archive_s_answers(exports, batch_size):
    found, expected = (
        [result.to_json() for result in load_ello(model).resolve(read_spanish(SPANISH), batch_size)]
        for model in (exports / "span", ARCHIVES / "span.tar.gz")
    )
    assert sum(bool(record["occurrences"][0]["antecedent"]) for record in expected) > 10
    assert_holds(found, expected)


def test_eight_bits_give_nearly_the_same_scores_whatever_else_is_in_the_batch(exports, tmp_path):
    assert main(["export", str(ARCHIVES / "accurate.tar.gz"), str(tmp_path / "rounded"), "--bits", "8"]) == 0
    rounded, exact = load_japanese(tmp_path / "rounded"), load_japanese(exports / "accurate")
    alone, in_batch, expected = rounded.score(DOCUMENTS[:1]), rounded.score(DOCUMENTS), exact.score(DOCUMENTS[:1])
    np.testing.assert_allclose(alone[0][1], in_batch[0][1], atol=1e-3)
    np.testing.assert_allclose(alone[0][1], expected[0][1], atol=0.5)
    assert not np.allclose(alone[0][1], expected[0][1], atol=1e-5)


@pytest.mark.parametrize(("name", "reason"), [("joint", "the paper's models"), ("sacre", "SACRE is a whole BERT")])
def test_another_kind_says_that_it_runs_from_its_archive(entpas, tmp_path, name, reason):
    assert reason in entpas("export", ARCHIVES / f"{name}.tar.gz", tmp_path / "out", status=1)
    assert not list(tmp_path.iterdir())


def test_export_overwrites_nothing_but_an_export(entpas, tmp_path):
    archive = shutil.copy(ARCHIVES / "fast.tar.gz", tmp_path)
    assert "is no exported model" in entpas("export", archive, archive, status=1)


@pytest.mark.parametrize("offset", [14, 20, 200, -4000, -30, -1])
def test_one_flipped_bit_is_noticed(exports, tmp_path, offset):
    content = bytearray((exports / "fast").read_bytes())
    content[offset] ^= 1
    (tmp_path / "flipped").write_bytes(content)
    with pytest.raises(ModelError, match="flipped: this model is damaged"):
        load_japanese(tmp_path / "flipped")


@pytest.fixture
def sharing(tmp_path):
    """An export that takes its weights from the archive beside it."""
    export(Path(shutil.copy(ARCHIVES / "fast.tar.gz", tmp_path)), tmp_path / "fast.entpas", share=True)
    return tmp_path / "fast.entpas"


def test_an_export_that_shares_its_archive_s_weights_is_smaller_and_answers_alike(exports, sharing):
    parts = read_parts(sharing)
    assert len(parts["score.onnx"]) < 0.9 * len(put_back_shared(parts, sharing)["score.onnx"])
    found, expected = ([one.to_json() for one in load_japanese(file)(TEXTS)] for file in (sharing, exports / "fast"))
    assert_holds(found, expected)


def test_an_export_that_shares_refuses_another_archive_or_none(sharing):
    archive = sharing.with_name("fast.tar.gz")
    for spoil in (lambda: shutil.copy(ARCHIVES / "accurate.tar.gz", archive), archive.unlink):
        spoil()
        with pytest.raises(ModelError, match="takes its weights from fast.tar.gz beside it"):
            load_japanese(sharing)


def test_a_newer_format_is_refused_by_name(exports, tmp_path):
    newer = (exports / "fast").read_bytes().replace(b" %d " % FORMAT_VERSION, b" %d " % (FORMAT_VERSION + 1), 1)
    (tmp_path / "newer").write_bytes(newer)
    with pytest.raises(ModelError, match=f"format version {FORMAT_VERSION + 1}.*upgrade"):
        load_japanese(tmp_path / "newer")


def test_an_export_is_light_unless_it_has_a_transformer(exports):
    assert [is_light(model) for model in (exports / "fast", exports / "accurate", ARCHIVES / "fast.tar.gz")] == [
        True,
        False,
        False,
    ]


def test_an_export_finds_its_encoder_s_folder_from_anywhere(tmp_path, monkeypatch):
    monkeypatch.setattr(hub, "snapshot_download", lambda *_, **__: pytest.fail("a network call"))
    encoder = shutil.copytree(ARCHIVES / "encoder", tmp_path / "project/fixtures/archives/encoder")
    monkeypatch.chdir(tmp_path / "project")
    export(ARCHIVES / "span.tar.gz", model := tmp_path / "span.entpas")
    expected = load_ello(model)("Nevó. Por ello, cerró.")
    monkeypatch.chdir(tmp_path)
    assert load_ello(model)(expected.text) == expected
    encoder.rename(tmp_path / "elsewhere")
    with pytest.raises(ModelError, match=f"its encoder is no longer in {encoder}"):
        load_ello(model)
    (tmp_path / "elsewhere").rename(tmp_path / "encoder")
    assert load_ello(model)(expected.text) == expected


def test_other_weights_of_the_encoder_are_refused(tmp_path, monkeypatch):
    """Both name their encoder by a path from the checkout, so from another folder they find the changed copy."""
    saved = load_japanese(ARCHIVES / "accurate.tar.gz").network.model.state_dict()
    copy = shutil.copytree(ARCHIVES / "encoder", tmp_path / "fixtures/archives/encoder")
    tensors = load_file(copy / hub.WEIGHTS)
    tensors["encoder.layer.1.output.dense.weight"][0, 0] += 1
    save_file(tensors, copy / hub.WEIGHTS, {"format": "pt"})
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ModelError, match="is not the one that this model was trained with"):
        load_japanese(ARCHIVES / "exported-1/accurate.entpas")
    with pytest.raises(ModelError, match="is not the one that this model was trained with"):
        load_japanese(ARCHIVES / "accurate.tar.gz").network.model.load_state_dict(saved)


def test_a_cached_encoder_needs_no_network_call_and_a_pinned_one_is_checked(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(hub, "snapshot_download", lambda *_, **__: pytest.fail("a network call"))
    snapshot = shutil.copytree(ARCHIVES / "encoder", tmp_path / "models--some--encoder/snapshots" / ("a" * 40))
    assert hub.find_encoder("some/encoder", "a" * 40) == snapshot
    pinned = tmp_path / "models--FacebookAI--xlm-roberta-base/snapshots/e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"
    shutil.copytree(snapshot, pinned)
    with pytest.raises(ModelError, match="is not the one that this model was trained with"):
        hub.find_encoder("FacebookAI/xlm-roberta-base")


def test_a_word_has_a_bounded_number_of_subwords_and_windows_are_framed():
    cut = WordByWord((ARCHIVES / "encoder" / hub.TOKENIZER).read_text(encoding="utf-8"), max_length=16)
    assert len(cut(["ab" * 50_000])["token_ids"]) < 40
    indexed = cut(["a"] * 20)
    assert indexed["firsts"] == [*range(1, 15), *range(17, 23)]
    assert [cut.tokenizer.id_to_token(subword) for subword in indexed["token_ids"][15:17]] == ["[SEP]", "[CLS]"]


@pytest.mark.parametrize("model", ["fast", ARCHIVES / "joint.tar.gz"], ids=["exported", "archive"])
def test_threads_share_a_model_and_a_pickled_one_answers_alike(model):
    analyzer = load_japanese(model)

    def analyse(text):
        return json.dumps(analyzer(text).to_json())

    texts = TEXTS[:-1]
    alone = list(map(analyse, texts))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(analyse, texts * 3)) == alone * 3
    assert json.dumps(pickle.loads(pickle.dumps(analyzer))(texts[0]).to_json()) == alone[0]
