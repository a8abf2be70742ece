"""A shortlist leaves pairs out, and changes nothing about those that it keeps."""

from pathlib import Path

import pytest
import torch

from entpas import load_japanese
from entpas.japanese.inference.features.arrays import describe_document, stack, words_of
from entpas.japanese.raw_text import RawText
from entpas.pretrained import find_archive
from entpas.zoo.japanese.models.problem import Problem
from entpas.zoo.networks import open_archive

TEXTS = ["祖母は縁側で豆をむいていた。\n「手を貸して」\n孫は本を置いて、ざるを運んだ。" * 3, "猫が寝た。"]


@pytest.fixture(scope="module")
def posed():
    network = open_archive(Path(find_archive("fast")))
    documents = load_japanese().parse([RawText("a", text) for text in TEXTS])
    arrays = stack([describe_document(document, network.model.cases, False, True) for document in documents])
    tensors = network.tensors([words_of(document, True) for document in documents], arrays)
    with torch.no_grad():
        return network.model, Problem.pose(tensors, network.model.encoder, 3)


def test_the_kept_pairs_have_the_scores_that_they_have_among_all(posed):
    model, problem = posed
    batch, encoding = problem.batch, problem.encoding

    def arguments(batch, encoding, questions):
        return model.argument_scorer.score(model.argument_scorer.pair_up(batch, encoding, questions), questions.mask)

    for shortlist, score, questions in (
        (model.antecedent_shortlist, model.mention_ranker, problem.mentions),
        (model.argument_shortlist, arguments, problem.predicates),
    ):
        narrowed, _ = shortlist(batch, encoding, questions)
        few, every = narrowed.widen(score(batch, encoding, narrowed), batch), score(batch, encoding, questions)
        kept = few.isfinite()
        assert kept.sum() < every.isfinite().sum()
        torch.testing.assert_close(few[kept], every[kept], atol=1e-4, rtol=1e-4)
        assert (few.argmax(dim=-1) == every.argmax(dim=-1)).float().mean() > 0.95


def test_a_new_shortlist_leaves_nothing_out(posed):
    model, problem = posed
    new = type(model.argument_shortlist)(model.encoder.get_output_dim(), size=2)
    assert new(problem.batch, problem.encoding, problem.predicates)[0].shortlist is None
