import copy

import pytest
import torch
from allennlp.common import cached_transformers
from transformers import AutoModel

from entpas.zoo.encoders.hub import load_embedder
from tests.support import tiny_encoder


@pytest.fixture
def folder(tmp_path):
    return tiny_encoder(tmp_path, ["a", "b", "1", "2"])


def encoder_in(folder):
    return load_embedder(folder, 16, train_parameters=True, attention=None)._matched_embedder.transformer_model


def test_the_encoder_is_loaded_once_and_not_copied(folder, monkeypatch):
    loaded, load = [], AutoModel.from_pretrained
    monkeypatch.setattr(AutoModel, "from_pretrained", lambda *a, **k: loaded.append(load(*a, **k)) or loaded[-1])
    assert [encoder_in(folder)] == loaded


def test_changing_an_encoder_changes_neither_its_file_nor_any_other_encoder(folder):
    before = (folder / "model.safetensors").read_bytes()
    others = [cached_transformers.get(str(folder), make_copy=False), encoder_in(folder)]
    encoder = encoder_in(folder)
    others += [copy.deepcopy(encoder), cached_transformers.get(str(folder), make_copy=False)]
    with torch.no_grad():
        encoder.get_input_embeddings().weight.zero_()
    assert all(each.get_input_embeddings().weight.any() for each in others)
    assert (folder / "model.safetensors").read_bytes() == before
