import pytest
import rhoknp
from hypothesis import given
from hypothesis import strategies as st

from entpas.japanese.analysis import Analysis
from entpas.japanese.knp import parse_annotated, read_corpus, split_text, write_knp
from tests.support import TRAIN, gold_analysis, knp_text, sample, without_answers


@pytest.mark.parametrize("document_id", [each.id for each in read_corpus(TRAIN)])
def test_written_tags_read_back_as_the_analysis(document_id):
    bare = without_answers(knp_text(document_id))
    analysis = gold_analysis(*sample(document_id))
    written = write_knp(next(split_text(bare)), analysis)
    assert without_answers(written) == bare
    assert gold_analysis(*parse_annotated(next(split_text(written)))) == analysis


def test_old_relations_give_way_and_other_tags_stay():
    text = knp_text("cat").replace("+ 2D\n", "+ 2D <NE:ARTIFACT:猫>\n", 1)
    written = write_knp(next(split_text(text)), Analysis(sample("cat")[0], (), ()))
    assert "<rel" not in written
    assert "+ 2D <NE:ARTIFACT:猫>\n" in written


@given(st.text('"<>\\&/=#+*猫a', min_size=1, max_size=5))
def test_any_word_can_be_a_target(word):
    (knp,) = split_text(knp_text("cat").replace("魚 さかな 魚", f"{word} {word} {word}"))
    written = rhoknp.Document.from_knp(write_knp(knp, gold_analysis(*parse_annotated(knp))))
    (argument,) = written.base_phrases[2].pas.get_arguments("ヲ")
    assert argument.base_phrase.text == word + "を"
