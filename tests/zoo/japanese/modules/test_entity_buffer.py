"""The buffer's updates and the sampling schedule, worked by hand."""

from math import inf, tanh

import pytest
import torch
from torch import tensor

from entpas.japanese.inference.candidates import AUTHOR, FIRST_PHRASE, NONE, READER, UNSPECIFIED
from entpas.zoo.japanese.modules.batch import Questions
from entpas.zoo.japanese.modules.entity_buffer import EntityBuffer
from entpas.zoo.japanese.modules.entity_decoder import MentionTask, Oracle, choose, decode
from tests.support import set_weights, tensors_of, untrained

DOCUMENT = tensor([0])
# None, author, reader, unspecified and three phrases.
CANDIDATES = tensor([0.0, 0.1, 0.2, 0.0, 0.3, 0.4, 0.5])[None, :, None]
FIRST, SECOND, THIRD = range(FIRST_PHRASE, FIRST_PHRASE + 3)


def after(*inputs):
    """With every gate open, the LSTM's cell adds up the tanh of its inputs."""
    return tanh(sum(map(tanh, inputs)))


@pytest.fixture
def buffer():
    buffer = EntityBuffer(phrase_dim=1, hidden_dim=1, num_cases=2)
    set_weights(
        buffer.lstm,
        weight_ih=[[0.0], [0.0], [1.0], [0.0]],
        weight_hh=[[0.0]] * 4,
        bias_ih=[50.0, 50.0, 0.0, 50.0],
        bias_hh=[0.0] * 4,
    )
    set_weights(buffer.case_maps[0], weight=[[2.0]])
    set_weights(buffer.case_maps[1], weight=[[-1.0]])
    set_weights(buffer.no_antecedent[0], weight=[[1.0, 0.5]], bias=[0.0])
    set_weights(buffer.no_antecedent[2], weight=[[3.0]])
    return buffer


def mention(buffer, entities, column, antecedent):
    return buffer.add_mentions(entities, DOCUMENT, column - FIRST_PHRASE, CANDIDATES[:, column], tensor([antecedent]))


def embeddings(entities):
    return entities.of_candidates(DOCUMENT).flatten().tolist()


def test_equation_11_starts_an_entity_from_zero_and_updates_only_the_one_referred_to(buffer):
    entities = mention(buffer, buffer.start(CANDIDATES), FIRST, NONE)
    assert embeddings(entities) == pytest.approx([0, after(0.1), after(0.2), 0, after(0.3), 0, 0])
    entities = mention(buffer, mention(buffer, entities, SECOND, FIRST), THIRD, AUTHOR)
    chain, author = after(0.3, 0.4), after(0.1, 0.5)
    assert embeddings(entities) == pytest.approx([0, author, after(0.2), 0, chain, chain, author])


def test_equation_12_maps_the_predicate_by_case(buffer):
    entities = mention(buffer, mention(buffer, buffer.start(CANDIDATES), FIRST, NONE), SECOND, FIRST)
    entities = buffer.add_zero_arguments(entities, DOCUMENT, tensor([[0.5]]), tensor([[SECOND, READER]]))
    chain = after(0.3, 0.4, 2 * 0.5)
    assert embeddings(entities) == pytest.approx([0, after(0.1), after(0.2, -0.5), 0, chain, chain, 0])


def test_none_and_unspecified_have_no_entity(buffer):
    start = buffer.start(CANDIDATES)
    entities = buffer.add_zero_arguments(start, DOCUMENT, tensor([[0.5]]), tensor([[NONE, UNSPECIFIED]]))
    assert embeddings(entities) == embeddings(start)


def test_equations_13_and_14(buffer):
    entities = mention(buffer, mention(buffer, buffer.start(CANDIDATES), FIRST, NONE), SECOND, FIRST)
    author, reader, chain = after(0.1), after(0.2), after(0.3, 0.4)
    none = 3 * tanh(0.5 + 0.5 * (author + reader + chain))  # the chain counts once
    scores = buffer.score_antecedents(entities, DOCUMENT, tensor([[0.5]]))
    assert scores[0].tolist() == pytest.approx([none, 0.5 * author, 0.5 * reader, 0, 0.5 * chain, 0.5 * chain, 0])


@pytest.mark.parametrize(("is_asked", "first_entity"), [(False, after(0.3, 0.4)), (True, after(0.3))])
def test_decoding_follows_its_own_best_choice_unless_the_oracle_is_asked(buffer, is_asked, first_entity):
    scores = torch.full((3, 7), -inf)
    scores[:, NONE] = 0
    scores[1, FIRST], scores[2, FIRST] = 100, 0  # the model links the second phrase to the first
    gold = (torch.arange(7) == NONE).expand(3, -1)  # and is wrong
    questions = Questions(tensor([0, 0, 0]), tensor([0, 1, 2]), scores > -inf)
    decoded, _ = decode(buffer, CANDIDATES, MentionTask(questions, scores, Oracle(gold, tensor([is_asked] * 3))))
    assert decoded[2, FIRST].item() == pytest.approx(0.5 * first_entity)


def test_only_omitted_arguments_update_the_buffer(monkeypatch):
    reader, model = untrained("joint")
    seen = []
    update = model.entity_buffer.add_zero_arguments
    monkeypatch.setattr(model.entity_buffer, "add_zero_arguments", lambda *args: seen.append(args[3]) or update(*args))
    model(**tensors_of(reader, model.vocab, "letter"))  # 花子が 手紙を 書いた。翌日、母に 送った。母は すぐ 読んだ。
    assert torch.cat(seen).tolist() == [[NONE] * 4, [FIRST, SECOND, NONE, NONE], [NONE, SECOND, NONE, NONE]]


@pytest.mark.parametrize(("epoch", "share"), [(0, 1.0), (1, 0.75), (2, 0.5625), (5, 0.2373)])
def test_the_oracle_is_asked_with_probability_k_to_the_epoch(epoch, share):
    oracle = Oracle.sample(torch.ones(40_000, 2, dtype=torch.bool), decay=0.75, epoch=epoch)
    assert oracle.is_asked.float().mean().item() == pytest.approx(share, abs=0.01)


def test_the_oracle_gives_the_best_right_answer_and_is_silent_without_one():
    scores = tensor([[9.0, 1.0, 2.0], [1.0, 9.0, 2.0]])
    oracle = Oracle.sample(tensor([[False, True, True], [False, False, False]]), decay=0.75, epoch=0)
    assert choose(scores, oracle, slice(0, 2)).tolist() == [2, 1]
