"""Fixtures' paths, and small builders that several tests share. Only those that need torch import it."""

import json
import os
import re
import subprocess
from dataclasses import fields
from functools import cache
from pathlib import Path

import jsonschema
import pytest

from entpas.japanese.analysis import CASES, Predicate
from entpas.japanese.knp import load_annotated, parse_document, read_corpus
from entpas.japanese.parsing.pipeline import Preprocessor
from entpas.japanese.raw_text import RawText
from entpas.japanese.result import Result
from entpas.loading import load_ello, load_japanese, open_network

ROOT = Path(__file__).parent.parent
TRAIN = ROOT / "fixtures/japanese/sample/train.knp"
DEV = ROOT / "fixtures/japanese/sample/dev.knp"
NOUNS = ROOT / "fixtures/japanese/sample/nouns.knp"
SCHEMAS = ROOT / "entpas/schemas"
DEMO = ROOT / "fixtures/japanese/demo.knp"
MODELS = ("base", "entity_cr", "joint")


@cache
def sample(document_id, cases=CASES):
    """A Document of the bundled sample, with its Annotation."""
    return next(
        pair for file in (TRAIN, DEV, NOUNS) for pair in load_annotated(file, cases) if pair[0].id == document_id
    )


def knp_text(document_id):
    knp = next(each for file in (TRAIN, DEV, NOUNS) for each in read_corpus(file) if each.id == document_id)
    return "".join(line.text + "\n" for sentence in knp.sentences for line in sentence.lines)


def gold_analysis(document, annotation):
    """What a perfect model would find."""
    predicates = (
        Predicate(
            index,
            tuple(gold.tagged[0] for (i, _), gold in annotation.arguments.items() if i == index),
            not phrase.is_predicate,
        )
        for index, phrase in enumerate(document.phrases)
        if phrase.is_predicate or any(i == index for i, _ in annotation.arguments)
    )
    return Result(document, tuple(predicates), annotation.entities)


def without_answers(text):
    return re.sub(r"(?m)^(\+ -?\d+[DPAI]) .*$", r"\1", text)


def config(model="joint", settings="{}"):
    """A sample config with some Jsonnet added to it."""
    import _jsonnet
    from allennlp.common import Params

    snippet = f"(import '{ROOT}/training_config/{model}.jsonnet') + {settings}"
    return Params(json.loads(_jsonnet.evaluate_snippet("test", snippet)))


def train_model(params, folder):
    from allennlp.commands import train

    return train.train_model(params, folder)


def untrained(model="joint", settings="{}"):
    """A reader, and a model with random weights."""
    from allennlp.data import DatasetReader, Vocabulary
    from allennlp.models import Model

    params = config(model, settings)
    reader = DatasetReader.from_params(params.pop("dataset_reader"))
    vocab = Vocabulary.from_instances(reader.read(TRAIN))
    return reader, Model.from_params(params.pop("model"), vocab=vocab)


def tensors_of(reader, vocab, *document_ids):
    from allennlp.data import Batch

    instances = [reader.text_to_instance(*sample(document_id, reader.cases)) for document_id in document_ids]
    for instance in instances:
        reader.apply_token_indexers(instance)
    batch = Batch(instances)
    batch.index_instances(vocab)
    return batch.as_tensor_dict()


def decisions(analysis):
    """An Analysis without its probabilities."""
    arguments = {
        (each.phrase, argument.case): argument.referent for each in analysis.predicates for argument in each.arguments
    }
    return arguments, analysis.entities


def tiny_encoder(folder, vocabulary):
    """A two-layer BERT with random weights."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizerFast

    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *vocabulary]
    (folder / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    BertTokenizerFast(str(folder / "vocab.txt"), do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(folder)
    return folder


def check_schema(record, command):
    jsonschema.validate(record, json.loads((SCHEMAS / f"{command}.json").read_text(encoding="utf-8")))


def partial_batch(**tensors):
    from entpas.zoo.japanese.modules.batch import DocumentBatch

    return DocumentBatch(**{field.name: tensors.get(field.name) for field in fields(DocumentBatch)})


def set_weights(module, **weights):
    for name, values in weights.items():
        weight = getattr(module, name).data
        weight.copy_(weight.new_tensor(values))


def shut_in(*command, **variables):
    """Runs a command with no network. Its exit code is 99 if it so much as tries to reach past loopback."""
    command = [ROOT / "scripts/shut_in.sh", *command]
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(list(map(str, command)), env=environment, capture_output=True, encoding="utf-8")
    if done.returncode == 77:
        pytest.skip(done.stderr.strip())
    return done


def frozen_answers(archive):
    """What a model of fixtures/archives finds in a fixed input."""
    name, _, ending = archive.name.partition(".")
    if name in ("sacre", "span", "ello_fast"):
        return load_ello(archive)("El viento rompió la vela. Por ello, el barco volvió al puerto.").to_json()
    if name in ("chunker", "parser"):
        stages = {stage: str(archive.with_name(f"{stage}.{ending}")) for stage in ("chunker", name)}
        [document] = Preprocessor(open_network, stages)([RawText("text", "太郎はパンを買って食べた。")])
        return [phrase["head" if name == "parser" else "span"] for phrase in document.to_json()["phrases"]]
    if name == "speakers":
        [scene] = map(parse_document, read_corpus(ROOT / "fixtures/archives/scene.knp"))
        return next(load_japanese(archive).analyze([scene])).to_json()
    return next(load_japanese(archive).analyze([sample("bread")[0]])).to_json()


def assert_holds(found, saved):
    """Later releases may add keys."""
    if isinstance(saved, dict):
        for key in saved:
            assert_holds(found[key], saved[key])
    elif isinstance(saved, list):
        for pair in zip(found, saved, strict=True):
            assert_holds(*pair)
    else:
        assert found == (pytest.approx(saved, abs=2e-3) if isinstance(saved, float) else saved)
