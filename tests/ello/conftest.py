import string

import pytest
import torch
from allennlp.commands.train import train_model
from transformers import BertConfig, BertModel, BertTokenizerFast

from entpas.ello.corpus import read_corpus
from entpas.ello.words import split_words
from tests.ello.support import TRAIN, tiny_config


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """A two-layer BERT with random weights, which knows the sample's words and spells out the rest."""
    folder = tmp_path_factory.mktemp("encoder")
    letters = string.ascii_letters + string.punctuation + "áéíóúñ"
    words = {word.text for document in read_corpus(TRAIN) for word in split_words(document)}
    vocabulary = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *sorted({*words, *letters}),
        *(f"##{c}" for c in letters),
    ]
    (folder / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    BertTokenizerFast(str(folder / "vocab.txt"), do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def ello_archives(encoder, tmp_path_factory):
    """Each model, trained until it knows the sample by heart."""
    settings = """{
        validation_data_path: self.train_data_path,
        dataset_reader+: { cut_off_every: if $.model.type == 'sacre' then 0 else 1 },
        trainer+: { num_epochs: 40, optimizer+: { lr: 0.005 } },
    }"""
    folders = {model: tmp_path_factory.mktemp(model) for model in ("sacre", "span")}
    for model, folder in folders.items():
        train_model(tiny_config(model, encoder, settings), folder)
    return {model: folder / "model.tar.gz" for model, folder in folders.items()}
