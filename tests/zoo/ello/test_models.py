import json
import math
import tarfile
from collections import Counter

import numpy as np
import pytest
import torch
from allennlp.commands.train import train_model
from allennlp.common.testing import ModelTestCase
from allennlp.models.archival import load_archive

from entpas.ello.corpus import read_corpus
from entpas.ello.decoding import choose_span, column_of
from entpas.ello.pronouns import find_pronouns
from entpas.errors import EntpasError
from entpas.loading import load_ello
from entpas.zoo.ello.modules import SpanPointer, span_loss
from entpas.zoo.ello.predictor import ElloPredictor
from entpas.zoo.encoders.adapted_transformer import AdaptedTransformer, LowRankAdapter
from entpas.zoo.encoders.indexers import WordByWordIndexer
from tests.ello.support import RARE, TRAIN, texts_of, tiny_config
from tests.support import check_schema, config

MODELS = ("sacre", "span")


@pytest.fixture(scope="module", params=MODELS)
def resolver(request, ello_archives):
    return load_ello(ello_archives[request.param])


class TestEachModel(ModelTestCase):
    @pytest.mark.parametrize("name", MODELS)
    def test_trains_saves_and_loads(self, name, encoder):
        params = tiny_config(name, encoder, "{ data_loader: { batch_size: 4 }, trainer+: { num_epochs: 2 } }")
        params.to_file(file := self.TEST_DIR / "config.json")
        self.set_up_model(file, TRAIN)
        unused = {name for name, _ in self.model.named_parameters() if ".pooler." in name}
        self.ensure_model_can_train_save_and_load(file, gradients_to_ignore=unused)


def test_learns_the_sample_by_heart(resolver):
    golds = list(read_corpus(TRAIN))
    assert (
        sum(found.occurrences == gold.occurrences for found, gold in zip(resolver.resolve(golds), golds, strict=True))
        >= 14
    )


def test_a_batch_gives_the_answers_of_its_occurrences_one_at_a_time(resolver):
    together, alone = (list(resolver.resolve(read_corpus(TRAIN), batch_size)) for batch_size in (16, 1))
    assert together == alone
    for one, other in zip(together, alone, strict=True):
        assert one.occurrences[0].confidence == pytest.approx(other.occurrences[0].confidence, abs=1e-4)


def test_raw_text_may_hold_any_number_of_occurrences(resolver):
    texts = ["", "Nevó. Ello heló el lago y, con ello, el río.", "Un bello sello.", "x" * 3000 + " por ello"]
    results = ElloPredictor(resolver.network.model, resolver.network.reader).predict_batch_json(
        [{"id": index, "text": text} for index, text in enumerate(texts)]
    )
    assert [(each["id"], each["text"], len(each["occurrences"])) for each in results] == list(
        zip(range(4), texts, [0, 2, 0, 1], strict=True)
    )


def test_a_pronoun_with_no_context_has_no_antecedent(ello_archives):
    predictor = load_ello(ello_archives["span"])
    # Words stand before each pronoun, in its own sentence, so none is one choice among several.
    assert texts_of(predictor("A pesar de ello, la cosecha será corta.")) == [("ello", None, "A pesar de")]
    assert texts_of(predictor("Por ello, la cosecha será corta.")) == [("ello", None, "Por")]
    assert predictor(next(read_corpus(TRAIN)).text).occurrences[0].antecedent is not None


def test_an_archive_holds_the_adapters_and_needs_each_of_them(ello_archives, tmp_path):
    with tarfile.open(ello_archives["span"]) as file:
        file.extractall(tmp_path, filter="data")
    weights = torch.load(tmp_path / "weights.th")
    of_encoder = [name for name in weights if ".embedder." in name]
    assert {name.split(".")[-2] for name in of_encoder} == {"up", "down"}
    del weights[of_encoder[0]]
    torch.save(weights, tmp_path / "weights.th")
    with pytest.raises(RuntimeError, match=of_encoder[0]):
        load_archive(tmp_path)


def adapters_of(embedder):
    return [name for name in embedder.state_dict() if name != "encoder_checksum"]


def test_only_the_top_layers_get_adapters(encoder):
    names = adapters_of(AdaptedTransformer(str(encoder), rank=2, num_layers=1))
    assert len(names) == 2 * 6
    assert all(".layer.1." in name for name in names)


def test_replay_skips_the_fixed_layers_and_changes_no_result(encoder):
    plain, replayed = (
        AdaptedTransformer(str(encoder), rank=2, num_layers=1, dropout=False, replay=each).train()
        for each in (False, True)
    )
    calls = []
    replayed.layers()[0].layer.register_forward_hook(lambda *_: calls.append(1))
    positions = torch.tensor([[1, 2, 3]])
    for first_word in (7, 8, 7, 8):
        ids = torch.tensor([[2, first_word, 9, 10, 3]])
        inputs = ids, ids > 0, positions, positions, positions > 0
        torch.testing.assert_close(replayed(*inputs), plain(*inputs))
    assert len(calls) == 2


def test_an_adapter_predicts_as_it_trains_also_after_its_weights_change():
    adapter, inputs = LowRankAdapter(torch.nn.Linear(4, 3), rank=2), torch.randn(5, 4)
    for _ in range(2):
        adapter.load_state_dict(adapter.state_dict() | {"up.weight": torch.randn(3, 2)})
        with torch.no_grad():
            predicted = adapter(inputs)
            torch.testing.assert_close(predicted, adapter.fixed(inputs) + adapter.up(adapter.down(inputs)))
    adapter(inputs).sum().backward()
    torch.optim.SGD(adapter.parameters(), lr=1).step()
    with torch.no_grad():
        torch.testing.assert_close(adapter(inputs), adapter.fixed(inputs) + adapter.up(adapter.down(inputs)))


def test_depth_drops_the_top_layers(encoder):
    names = adapters_of(AdaptedTransformer(str(encoder), rank=2, depth=1))
    assert [".layer.0." in name for name in names] == [True] * 2 * 6


@pytest.mark.parametrize("part", [AdaptedTransformer, WordByWordIndexer])
def test_a_missing_encoder_is_explained(part, tmp_path):
    with pytest.raises(EntpasError, match="cannot get the encoder .* lacks its weights"):
        part(str(tmp_path))


def test_the_pointer_offers_each_span_before_the_pronoun_and_none():
    scores = SpanPointer(4, 4, reach=2)(torch.randn(1, 5, 4), torch.tensor([3]), torch.zeros(1, 5).long())
    spans = [range(0), range(1, 2), range(1, 3), range(2, 3)]
    assert scores[0].isfinite().nonzero().flatten().tolist() == [column_of(span, 5) for span in spans]
    assert span_loss(scores, [range(-2, 1)], 5) == 0
    probability = scores[0].softmax(dim=0)[column_of(range(1, 3), 5)].item()
    assert span_loss(scores, [range(1, 3)], 5).item() == pytest.approx(-math.log(probability))


def test_the_pointer_may_offer_spans_that_follow_but_none_across_the_pronoun_or_into_padding():
    following = torch.tensor([[False, False, True, True, False]])
    scores = SpanPointer(4, 4)(torch.randn(1, 5, 4), torch.tensor([1]), torch.zeros(1, 5).long(), following)
    spans = [range(0), range(1), range(2, 3), range(2, 4), range(3, 4)]
    assert scores[0].isfinite().nonzero().flatten().tolist() == [column_of(span, 5) for span in spans]


def test_a_model_of_whole_texts_learns_antecedents_that_follow_and_none(tmp_path):
    settings = f"""{{
        train_data_path: '{RARE}',
        validation_data_path:: null,
        dataset_reader: self.reader,
        batch_size:: 16,
        model+: {{ dropout: 0, encoder+: {{ input_size: 64, hidden_size: 32, num_layers: 1, dropout: 0 }} }},
        trainer+: {{ num_epochs: 25, checkpointer: null, optimizer+: {{ lr: 0.01 }} }},
    }}"""
    train_model(config("ello_fast", settings), tmp_path)
    golds = [gold for gold in read_corpus(RARE) if len(gold.occurrences) == len(find_pronouns(gold.text)) == 1]
    right = Counter()
    for gold, found in zip(golds, load_ello(tmp_path / "model.tar.gz").resolve(golds), strict=True):
        [true] = gold.occurrences
        kind = "none" if not true.antecedent else "follows" if true.antecedent > true.pronoun else "precedes"
        right[kind] += true in found.occurrences
    assert right["none"] >= 18
    assert min(right["follows"], right["precedes"]) >= 38


def test_spans_that_share_words_support_each_other():
    probabilities = np.zeros(1 + 4 * 4)
    for span, probability in ((range(1), 0.4), (range(1, 3), 0.35), (range(1, 4), 0.25)):
        probabilities[column_of(span, 4)] = probability
    assert (choose_span(probabilities, 4), choose_span(probabilities, 4, overlap_weight=2)) == (range(1), range(1, 3))


def test_a_tagged_pronoun_gives_a_whole_record(resolver):
    predictor = ElloPredictor(resolver.network.model, resolver.network.reader)
    gold = next(read_corpus(TRAIN))
    record = predictor.predict_instance(next(resolver.network.reader.read(TRAIN)))
    assert (record["id"], record["text"], record["pronoun"]) == (gold.id, gold.text, list(gold.occurrences[0].pronoun))
    check_schema(record, "ello")


def test_sacre_is_configured_as_in_the_paper():
    settings = json.dumps(config("sacre").as_dict(quiet=True))
    assert "bert-base-multilingual-cased" in settings
    assert config("sacre")["trainer"]["num_epochs"] == 5
    assert "rank" not in settings


@pytest.mark.parametrize("dropout", [True, False])
def test_the_encoder_s_dropout_can_be_switched_off(encoder, dropout):
    embedder = AdaptedTransformer(str(encoder), dropout=dropout).train()
    mask = torch.ones(1, 3, dtype=torch.bool)
    inputs = torch.tensor([[2, 9, 3]]), mask, torch.tensor([[1]]), torch.tensor([[1]]), mask[:, :1]
    assert torch.equal(embedder(*inputs), embedder(*inputs)) != dropout
