import json
import tarfile

import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.testing import ModelTestCase
from allennlp.data import Batch
from allennlp.models.archival import load_archive

from entpas.japanese.inference.features.keys import key_of
from entpas.japanese.knp import load_annotated
from entpas.zoo.japanese.dataset_readers.document_reader import DocumentReader
from entpas.zoo.japanese.predictor import JapanesePredictor
from tests.support import MODELS, ROOT, TRAIN, config, decisions, tensors_of, untrained

TABLE_3 = [
    *(("coreference_clues", "mention_ranker", clue) for clue in ("string_match", "sentence_distance", "synonym")),
    *(("argument_clues", "argument_scorer", clue) for clue in ("path", "preference", "sentence_distance")),
]


class TestEachModel(ModelTestCase):
    @pytest.mark.parametrize("name", MODELS)
    def test_trains_saves_and_loads(self, name):
        file = ROOT / f"training_config/{name}.jsonnet"
        self.set_up_model(file, TRAIN)
        # The gradient check reads one validation batch, so make that the whole sample.
        overrides = {
            "trainer.num_epochs": 2,
            "validation_data_path": str(TRAIN),
            "data_loader": {"batch_size": 100},
        }
        self.ensure_model_can_train_save_and_load(
            file,
            overrides=json.dumps(overrides),
            # No entity of the sample is an omitted ニ or ガ２.
            gradients_to_ignore={"entity_buffer.case_maps.2.weight", "entity_buffer.case_maps.3.weight"},
        )


@pytest.mark.parametrize("name", MODELS)
def test_learns_the_sample_by_heart(name, tmp_path):
    settings = "{ validation_data_path: self.train_data_path, trainer+: { num_epochs: 40, checkpointer: null } }"
    train_model(config(name, settings), tmp_path)
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert min(metrics[f"best_validation_{measure}"] for measure in ("coreference", "case", "zar")) > 0.85


@pytest.mark.parametrize("name", MODELS)
def test_a_batch_gives_the_answers_of_its_documents_one_at_a_time(name):
    reader, model = untrained(name)
    tensors = tensors_of(reader, model.vocab, "bread", "shop", "umbrella")
    optimizer = torch.optim.Adam(model.parameters(), lr=0.003)
    for _ in range(20):  # enough to make varied answers
        optimizer.zero_grad()
        model(**tensors)["loss"].backward()
        optimizer.step()
    predictor = JapanesePredictor(model, reader).analyzer
    documents = [document for document, _ in load_annotated(TRAIN)]
    together, alone = (list(predictor.analyze(documents, batch_size)) for batch_size in (len(documents), 1))
    assert any(analysis.entities for analysis in alone)
    assert [decisions(each) for each in together] == [decisions(each) for each in alone]
    first, second = (
        [argument.probability for analysis in run for each in analysis.predicates for argument in each.arguments]
        for run in (together, alone)
    )
    assert first == pytest.approx(second, abs=1e-4)


@pytest.mark.parametrize("name", MODELS)
def test_gold_fields_do_not_steer_evaluation(name):
    reader, model = untrained(name)
    tensors = tensors_of(reader, model.vocab, "bread", "shop")
    inputs = {key: value for key, value in tensors.items() if key != "annotation" and not key.startswith("gold_")}
    assert model.eval()(**tensors)["analysis"] == model(**inputs)["analysis"]


@pytest.mark.parametrize(("setting", "scorer", "clue"), TABLE_3)
def test_each_clue_can_be_switched_off(setting, scorer, clue):
    assert clue in config()["model"][scorer]["features"]
    reader, model = untrained("joint", f"{{ {setting}+:: {{ {clue}: null }} }}")
    assert clue not in getattr(model, scorer).pair_layer.features
    assert model(**tensors_of(reader, model.vocab, "bread"))["loss"] > 0


def test_the_cases_are_a_setting():
    reader, model = untrained("joint", "{ cases:: ['ヲ', 'デ'] }")
    (analysis,) = model.eval()(**tensors_of(reader, model.vocab, "umbrella"))["analysis"]
    assert {case for _, case in decisions(analysis)[0]} <= {"ヲ", "デ"}
    assert {"zar_デ", "zar_ヲ", "zar_ガ"} & model.get_metrics(reset=True).keys() == {"zar_デ", "zar_ヲ"}


def test_a_reader_with_other_cases_is_refused():
    reader, model = untrained()
    with pytest.raises(ConfigurationError, match="the reader's cases"):
        model(**tensors_of(DocumentReader(cases=["ガ"], token_indexers=reader.token_indexers), model.vocab, "bread"))


def test_the_defaults_are_the_paper_s_sizes():
    _, model = untrained()
    encoder = model.encoder
    assert encoder.word_embedder.get_output_dim() == 100 + 3 * 10
    assert encoder.word_pooler.get_output_dim() == 3 * 33
    assert encoder.get_output_dim() == 2 * 100


def test_an_archive_with_a_tensor_deleted_fails_to_load(archive, tmp_path):
    with tarfile.open(archive) as file:
        file.extractall(tmp_path, filter="data")
    weights = torch.load(tmp_path / "weights.th")
    assert load_archive(tmp_path).model.state_dict().keys() == weights.keys()
    del weights["entity_buffer.lstm.weight_ih"]
    torch.save(weights, tmp_path / "weights.th")
    with pytest.raises(RuntimeError, match="entity_buffer.lstm.weight_ih"):
        load_archive(tmp_path)


def test_an_archive_loads_away_from_its_training_files(archive, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = load_archive(archive).model
    assert len(model.mention_ranker.pair_layer.features["synonym"].table.keys) > 0
    assert len(model.argument_scorer.pair_layer.features["preference"].table.keys) > 0


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    ("corpus", "train"), [("kwdlc", "C/knp::C/id/split_for_pas/train.id"), ("kyoto", "C/knp::C/id/train.id")]
)
def test_the_corpus_configs_need_one_variable(corpus, train, name):
    params = Params.from_file(ROOT / f"training_config/{corpus}/{name}.jsonnet", ext_vars={corpus.upper(): "C"})
    assert params["train_data_path"] == train
    assert params["model"]["type"] == f"japanese_{name}"


def test_fine_tuning_still_hides_a_training_document_s_own_counts(archive):
    """The archive was trained on the sample, and 買う has パン as its object in one of those documents alone."""
    table = load_archive(archive).model.argument_scorer.pair_layer.features["preference"].table
    words = [torch.tensor([key_of(word)]) for word in ("買う", "ヲ", "パン")]

    def count(document_id):
        return table(torch.tensor([key_of(document_id)]), *words).item()

    table.train()
    assert (count("bread"), count("a new document")) == (0, 1)


@pytest.mark.parametrize("name", ["joint", "fast", "chunker", "parser"])
@pytest.mark.parametrize("training", [True, False])
def test_the_types_suit_the_autocast_of_use_amp(name, training):
    """A CPU's autocast has nearly the rules of a GPU's. oneDNN has no LSTM in half precision, which cuDNN has."""
    reader, model = untrained(name)
    batch = Batch(list(reader.read(TRAIN))[:3])
    batch.index_instances(model.vocab)
    with torch.autocast("cpu", torch.float16), torch.backends.mkldnn.flags(enabled=False):
        loss = model.train(training)(**batch.as_tensor_dict())["loss"]
    model.eval()
    assert loss.item() == pytest.approx(model(**batch.as_tensor_dict())["loss"].item(), rel=0.5 if training else 0.02)
