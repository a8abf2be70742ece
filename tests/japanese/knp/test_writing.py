"""KNP output, as rhoknp, pyknp and our own reader see it."""

import unicodedata
from dataclasses import replace

import pyknp
import pytest
import rhoknp
from hypothesis import example, given
from hypothesis import strategies as st

from entpas.japanese.analysis import Analysis, Argument, ArgumentKind, Exophor, Predicate
from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.knp import parse_annotated, read_corpus, split_text, write_knp
from entpas.japanese.knp.formatting import format_document
from tests.support import TRAIN, gold_analysis, knp_text, sample, without_answers


def formatted(analysis):
    return write_knp(format_document(analysis.document), analysis)


def sentences_of(written):
    return [text + "\nEOS\n" for text in written.split("\nEOS\n")[:-1]]


def pyknp_arguments(written):
    """The referents of `tag.pas`, by the predicate's index in the document and the case."""
    sentences = [pyknp.BList(text).tag_list() for text in sentences_of(written)]
    places = [(number, tag.tag_id) for number, tags in enumerate(sentences) for tag in tags]
    found = {}
    for index, (number, position) in enumerate(places):
        pas = sentences[number][position].pas
        for case, [argument] in pas.arguments.items() if pas else ():
            is_outside = argument.flag == "E"
            place = number - argument.sdist, argument.tid
            found[index, case] = Exophor(argument.midasi) if is_outside else places.index(place)
    return found


def bought(word, pos=("名詞", "普通名詞"), mark=""):
    """The analysis of `word`を買った, with an unread `mark` after the word."""
    end = len(word + mark)
    noun = Morpheme(word, "語", *pos, "*"), Morpheme("を", "を", "助詞", "格助詞", "*", start=end)
    verb = (Morpheme("買った", "買う", "動詞", "*", "タ形", start=end + 1),)
    phrases = Phrase(noun, word + mark + "を", 0, 0, True, head=1), Phrase(verb, "買った", end + 1, 0, True)
    document = Document("a", word + mark + "を買った", ("a-1",), phrases)
    return Analysis(document, (Predicate(1, (Argument("ヲ", 0, ArgumentKind.OVERT),)),), ())


@pytest.mark.parametrize("document_id", [knp.id for knp in read_corpus(TRAIN)])
def test_written_tags_read_back_as_the_analysis(document_id):
    bare = without_answers(knp_text(document_id))
    analysis = gold_analysis(*sample(document_id))
    written = write_knp(next(split_text(bare)), analysis)
    assert without_answers(written) == bare
    assert gold_analysis(*parse_annotated(next(split_text(written)))) == analysis
    assert write_knp(next(split_text(written)), analysis).count("<") == written.count("<")
    assert pyknp_arguments(written) == {
        (predicate.phrase, argument.case): argument.referent
        for predicate in analysis.predicates
        for argument in predicate.arguments
    }


def test_old_relations_give_way_and_other_tags_stay():
    text = knp_text("cat").replace("+ 2D\n", "+ 2D <NE:ARTIFACT:猫>\n", 1)
    written = write_knp(next(split_text(text)), Analysis(sample("cat")[0], (), ()))
    assert "<rel" not in written
    assert "+ 2D <NE:ARTIFACT:猫><体言>" in written


@given(st.text('"<>\\&/=#+*猫a', min_size=1, max_size=5))
def test_any_word_can_be_a_target(word):
    (knp,) = split_text(knp_text("cat").replace("魚 さかな 魚", f"{word} {word} {word}"))
    written = rhoknp.Document.from_knp(write_knp(knp, gold_analysis(*parse_annotated(knp))))
    (argument,) = written.base_phrases[2].pas.get_arguments("ヲ")
    assert argument.base_phrase.text == word + "を"


def test_knps_own_answers_give_way_too():
    old = (
        "<格関係0:ガ:犬><格解析結果:寝る/ねる:動1:ガ/C/>/0/0/cat-1><正規化格解析結果-0:寝る/ねる:動1><EID:7><解析格:ガ>"
    )
    old += "<係:ガ格><項構造:寝る/ねる:動1:ガ/C/犬/7><述語項構造:寝る/ねる:動1:ガ/C/犬/0/0/7><共参照><用言:動>"
    text = knp_text("cat").replace("+ 2D\n", f"+ 2D {old}\n", 1).replace("* 2D\n", f"* 2D {old}\n", 1)
    written = write_knp(next(split_text(text)), Analysis(sample("cat")[0], (), ()))
    assert written.splitlines()[1:3] == ["* 2D <係:ガ格><用言:動>", "+ 2D <係:ガ格><用言:動><正規化代表表記:猫/ねこ>"]
    assert pyknp_arguments(written) == {}


@given(st.lists(st.sampled_from([*'+*#!;@"<>\\/:5猫＋ ', "EOS", "EOD"]), min_size=1, max_size=5).map("".join))
@example("+5%")
@example("EOS")
@example("!!")
@example("猫" * 9000)
def test_any_word_is_read_by_both_libraries_and_comes_back_as_typed(word):
    analysis = bought("猫", mark=word) if word.isspace() else bought(word, mark=word)
    written, typed = formatted(analysis), "".join(analysis.document.text.split())
    document, annotation = parse_annotated(next(split_text(written)))
    assert document.text == typed
    assert annotation.arguments[1, "ヲ"].tagged[0].referent == 0
    assert pyknp_arguments(written) == {(1, "ヲ"): 0}
    for text in (rhoknp.Document.from_knp(written).text, "".join(tag.midasi for tag in pyknp.BList(written))):
        assert unicodedata.normalize("NFKC", text) == unicodedata.normalize("NFKC", typed)


@pytest.mark.parametrize(("word", "mark"), [("B", ""), ("★", ""), ("本", "《ほん》")])
def test_a_target_has_no_particle_and_no_ruby(word, mark):
    assert f' target="{word}" ' in formatted(bought(word, ("特殊", "記号"), mark))


@pytest.mark.parametrize(
    ("document_id", "clauses"),
    [("bread", ["太郎はパンを買って", "食べた。", "彼は茶も飲んだ。", "すぐ寝た。"]), ("car", None)],
)
def test_clauses_end_at_predicates_that_have_something_of_their_own(document_id, clauses):
    parsed = rhoknp.Document.from_knp(formatted(gold_analysis(*sample(document_id))))
    assert [clause.text for clause in parsed.clauses] == (clauses or [sentence.text for sentence in parsed.sentences])
    assert all("用言" in clause.head.features for clause in parsed.clauses)


def test_phrases_have_their_class_and_representative_form():
    text = knp_text("bread").replace("タ形 10 NIL", 'タ形 10 "代表表記:食べる/たべる"', 1)
    written = formatted(gold_analysis(*parse_annotated(next(split_text(text)))))
    sentence = pyknp.BList(sentences_of(written)[0])
    found = [(tag.features.get("体言"), tag.features.get("用言"), tag.repname) for tag in sentence.tag_list()]
    assert (found[0], found[3]) == ((True, None, "太郎/たろう"), (None, "動", "食べる/たべる"))
    assert sentence[3].repname == sentence.tag_list()[3].pred_repname == "食べる/たべる"


def test_a_label_hangs_from_the_root_and_an_argument_may_come_later():
    document = sample("bread")[0]
    document = replace(document, phrases=(replace(document.phrases[0], head=None), *document.phrases[1:]))
    analysis = Analysis(document, (Predicate(3, (Argument("ガ", 4, ArgumentKind.INTER),)),), ())
    written = formatted(analysis)
    assert [tag.parent_id for tag in pyknp.BList(written).tag_list()] == [3, 2, 3, -1]
    assert pyknp_arguments(written) == {(3, "ガ"): 4}
    again, annotation = parse_annotated(next(split_text(written)))
    assert (again, annotation.arguments[3, "ガ"].tagged) == (document, analysis.predicates[0].arguments)


def test_rhoknp_reads_each_sentence_alone():
    written = formatted(gold_analysis(*sample("bread")))
    sentences = [rhoknp.Sentence.from_knp(text) for text in sentences_of(written)]
    assert sentences[2].base_phrases[1].rel_tags[0].target == "彼"


def test_rhoknp_takes_the_phrases_of_knp_input_and_of_its_output_for_the_same():
    written = write_knp(next(split_text(knp_text("bread"))), gold_analysis(*sample("bread")))
    assert rhoknp.Document.from_knp(written).base_phrases == rhoknp.Document.from_knp(knp_text("bread")).base_phrases


def test_a_word_whose_reading_is_a_space_is_its_own_reading():
    [knp] = split_text(knp_text("cat").replace("魚 さかな 魚", "魚 　 魚"))
    phrase = rhoknp.Document.from_knp(formatted(gold_analysis(*parse_annotated(knp)))).base_phrases[1]
    assert (phrase.head.reading, phrase.features["正規化代表表記"]) == ("魚", "魚/魚")
