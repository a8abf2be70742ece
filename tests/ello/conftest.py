import string

import pytest
from allennlp.commands.train import train_model

from entpas.ello.corpus import read_corpus
from entpas.ello.words import split_words
from tests.ello.support import TRAIN, tiny_config
from tests.support import tiny_encoder


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """It knows the sample's words and spells out the rest."""
    folder = tmp_path_factory.mktemp("encoder")
    letters = string.ascii_letters + string.punctuation + "áéíóúñ"
    words = {word.text for document in read_corpus(TRAIN) for word in split_words(document)}
    return tiny_encoder(folder, [*sorted({*words, *letters}), *(f"##{c}" for c in letters)])


@pytest.fixture(scope="session")
def ello_archives(encoder, tmp_path_factory):
    """Each model, trained until it knows the sample by heart."""
    settings = """{
        validation_data_path:: null,
        dataset_reader+: { cut_off_every: if $.model.type == 'sacre' then 0 else 1 },
        trainer+: { num_epochs: 40, checkpointer: null, optimizer+: { lr: 0.005 } },
    }"""
    folders = {model: tmp_path_factory.mktemp(model) for model in ("sacre", "span")}
    for model, folder in folders.items():
        train_model(tiny_config(model, encoder, settings), folder)
    return {model: folder / "model.tar.gz" for model, folder in folders.items()}
