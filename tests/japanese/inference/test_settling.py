import pytest
import spacy

from entpas.japanese.analysis import Exophor
from entpas.japanese.inference.decoding import Decoding, build_analysis
from entpas.japanese.inference.excerpts import without_labels
from entpas.japanese.result import Result
from entpas.japanese.views.tree import render_tree
from entpas.spacy_components import JapaneseComponent
from tests.japanese.answers import find, parse, scored
from tests.support import check_schema

I, YOU = Exophor.AUTHOR, Exophor.READER  # noqa: E741


def settled(document, **answers):
    return Result.of(build_analysis(document, scored(document, **answers), ["ガ"], Decoding(arguments_by_chain=True)))


def subject_of(result, words):
    [predicate] = (each for each in result.predicates if each.phrase == find(result.document, words))
    return predicate.arguments[0]


@pytest.fixture(scope="module")
def scene():
    document = parse("「僕は帰る」と兄が言った。\n姉は答えた。\n「私は残る。先に寝なさい」")
    brother, sister = find(document, "兄"), find(document, "姉")
    return settled(
        document,
        links={find(document, "僕"): I, find(document, "私"): I},
        subjects={find(document, "寝なさい"): {YOU: 0.9, None: 0.1}, find(document, "答えた"): sister},
        voices=[(brother, sister), (sister, {brother: 0.6, None: 0.4})],
    )


def test_each_speaker_s_i_is_their_own_even_before_their_name(scene):
    chains = [[scene.document.phrases[phrase].content for phrase in entity.phrases] for entity in scene.entities]
    assert chains == [["僕", "兄"], ["姉", "私"]]


def test_a_name_is_only_as_sure_as_its_person_times_its_attribution(scene):
    ordered = subject_of(scene, "寝なさい")
    assert (scene.names.of(ordered.referent).text, ordered.person) == ("兄", 2)
    assert (ordered.person_probability, ordered.probability) == pytest.approx((0.9, 0.54))
    assert subject_of(scene, "答えた").person == 3


def test_utterances_are_in_each_output(scene):
    record = scene.to_json()
    check_schema(record | {"model": {"name": "", "version": None}}, "analyze")
    said = [(record["text"][slice(*one["span"])], one["speaker"]["name"]) for one in record["utterances"]]
    assert said == [("「僕は帰る」", "兄"), ("「私は残る。先に寝なさい」", "姉")]
    tree = render_tree(scene)
    assert "said by 姉 (1.00) to 兄 (0.60)" in tree
    assert "the addressee (0.90)" in tree
    doc = JapaneseComponent(lambda texts: [scene])(
        spacy.tokens.Doc(spacy.vocab.Vocab(), list(record["text"]), [False] * len(record["text"]))
    )
    spans = doc.spans["entpas_utterance_1"]
    assert [(span.label_, span.text) for span in spans] == [
        ("UTTERANCE", "「僕は帰る」"),
        ("SPEAKER", "兄"),
        ("ADDRESSEE", "姉"),
    ]


def test_min_probability_leaves_out_an_unsure_addressee(scene):
    assert [bool(utterance.addressee) for utterance in scene.confident(0.7).utterances] == [True, False]


def test_in_a_title_the_author_stays_the_writer():
    document = parse("「私の猫」を読んだ。")
    result = settled(document, links={find(document, "私"): I}, subjects={find(document, "読んだ"): I})
    assert (result.utterances, result.entities[0].exophor, subject_of(result, "読んだ").person) == ((), I, 1)


def test_labels_are_taken_as_true_and_the_first_to_speak_addresses_the_next():
    document = parse("森：もう食べた？\n林：さっき済ませた。\n森：@原 早く来て。\n原：はい。")
    subjects = {find(document, "食べた"): YOU, find(document, "済ませた"): I, find(document, "来て"): YOU}
    result = settled(document, subjects=subjects)
    found = [subject_of(result, verb) for verb in ("食べた", "済ませた", "来て")]
    assert [(result.names.of(one.referent).text, one.person) for one in found] == [("林", 2), ("林", 1), ("原", 2)]
    assert [utterance.speaker.probability for utterance in result.utterances] == [1] * 4
    assert document.text[slice(*result.utterances[0].span)] == "もう食べた？"


def test_subtitles_with_no_names_have_persons_and_keep_their_speakers_apart():
    document = without_labels(parse("森：私は帰る。\n林：私は残る。気をつけて。"), keep_turns=True).document
    result = settled(
        document, links={find(document, "私"): I, find(document, "私#2"): I}, subjects={find(document, "つけて"): YOU}
    )
    assert ([utterance.speaker for utterance in result.utterances], result.entities) == ([None, None], ())
    assert (subject_of(result, "つけて").referent, subject_of(result, "つけて").person) == (Exophor.UNSPECIFIED, 2)
    assert "［聞き手が］" in result.restored()


@pytest.mark.parametrize(
    ("text", "chains"),
    [
        ("山本一郎が来た。山本さんは座った。一郎は笑った。", [["一郎", "山本さん", "一郎"]]),
        ("山本一郎が来た。山本花子も来た。山本さんは座った。花子は笑った。", [["花子", "花子"]]),
        ("山本が来た。山本商店は休みだ。山本君は笑った。", [["山本", "山本君"]]),
    ],
)
def test_a_person_s_names_are_one_entity_unless_two_people_bear_them(text, chains):
    result = settled(parse(text))
    assert [[result.document.phrases[at].content for at in entity.phrases] for entity in result.entities] == chains
