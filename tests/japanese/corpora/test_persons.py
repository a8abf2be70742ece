import pytest

from entpas.errors import InputError
from entpas.io.json_lines import Record
from entpas.japanese.analysis import CASES, Exophor
from entpas.japanese.corpora.annotation import COREFERENCE
from entpas.japanese.corpora.labelled import labelled_text, project
from entpas.japanese.corpora.persons import relative_to_voices
from entpas.japanese.inference.excerpts import Bounds, annotate, cut
from scripts.make_examples import label
from tests.japanese.answers import find, parse


def read(record):
    return labelled_text(Record("text", record, 1), "labels.jsonl")


def targets_of(record):
    document = parse(record["text"])
    return document, relative_to_voices(document, project(read(record), document, CASES))


def accepted(document, targets, verb, case="ガ"):
    return {argument.referent for argument in targets.arguments[find(document, verb), case].accepted}


def test_in_a_quote_the_columns_of_the_author_and_the_reader_are_its_voices():
    document, targets = targets_of(
        label("兄は=a 姉に=b <ab「僕は=a 帰る。:ガa 明日 送る」と>:ガa,ニb 言った。:ガa 彼は=a 笑った。:ガa")
    )
    i = find(document, "僕")
    assert accepted(document, targets, "帰る") == {i}
    assert accepted(document, targets, "送る") == {i, Exophor.AUTHOR}
    assert accepted(document, targets, "送る", "ニ") == {Exophor.READER}
    assert targets.antecedents[i].accepted == {Exophor.AUTHOR}
    assert targets.antecedents[find(document, "彼")].accepted == {find(document, "兄")}


def test_the_narrator_of_whom_two_others_speak_has_no_column():
    document, targets = targets_of(label("父は=a 母に=b <ab「あいつは=W 偉い。:ガW よく 働く」と>:ガW 言った。:ガa"))
    assert accepted(document, targets, "働く") == {find(document, "あいつ")}
    assert (find(document, "あいつ"), COREFERENCE) in targets.unknown


def test_a_turn_has_its_label_and_the_last_other_one_as_its_voices():
    document, targets = targets_of(label("森：=a 行くよ。:ガa\n 林：=b 待って。:ガa\n 原：=c 急いで。:ガa"))
    found = [accepted(document, targets, verb) for verb in ("行くよ", "待って", "急いで")]
    assert found == [{Exophor.AUTHOR}, {Exophor.READER}, {find(document, "森")}]


def test_labels_with_no_utterances_leave_the_voices_open():
    record = label("兄は=a 言った。:ガa <a-「すぐ 帰る」>:ガa")
    del record["utterances"]
    document, targets = targets_of(record)
    assert targets.quotes is None
    assert accepted(document, targets, "帰る") == {find(document, "兄"), Exophor.AUTHOR, Exophor.READER}


def test_an_excerpt_that_never_mentions_the_speaker_still_teaches_the_person():
    document, targets = targets_of(label("兄が=a 来た。:ガa " + "雨が 降った。 " * 6 + "<a-「すぐ 帰る」>:ガa"))
    last = list(cut(document, Bounds(whole=4, answered=4, context=2, recalled=0)))[-1]
    moved = annotate(last, targets)
    assert [quote.speaker for quote in moved.quotes] == [Exophor.UNSPECIFIED]
    assert [[one.referent for one in gold.accepted] for gold in moved.arguments.values()] == [[Exophor.AUTHOR]]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"speaker": {"phrase": 9}}, "there is no phrase 9"), ({"span": [0, 99]}, "no span of the text")],
)
def test_a_faulty_utterance_is_an_error_with_its_line(change, message):
    record = label("兄は=a 言った。:ガa <a-「帰る」>:ガa")
    record["utterances"][0] |= change
    with pytest.raises(InputError, match=f"labels.jsonl.*1.*{message}"):
        read(record)
