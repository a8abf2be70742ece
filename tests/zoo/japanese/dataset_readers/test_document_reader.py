import torch
from allennlp.data import Batch, Vocabulary

from entpas.japanese.inference.candidates import AUTHOR, FIRST_PHRASE, NONE
from entpas.japanese.inference.features.dependency_paths import CHILD, FIRST_WORD, PADDING, PARENT
from entpas.japanese.inference.features.markers import MARKERS
from entpas.japanese.inference.features.string_match import StringMatch
from entpas.japanese.knp import read_corpus
from entpas.zoo.japanese.dataset_readers.document_reader import GOLD_FIELDS, DocumentReader
from tests.support import TRAIN, sample, without_answers


def fields_of(document_id):
    return DocumentReader().text_to_instance(*sample(document_id))


def columns(labels):
    return labels.nonzero().flatten().tolist()


def assert_input_ignores_answers(text, tmp_path):
    batches = []
    for name, content in (("gold", text), ("bare", without_answers(text))):
        (tmp_path / name).write_text(content, encoding="utf-8")
        batch = Batch(DocumentReader().read(tmp_path / name))
        batch.index_instances(Vocabulary.from_instances(batch))
        batches.append(batch.as_tensor_dict())
    gold, bare = batches
    assert gold["gold_arguments"].any()
    assert not bare["gold_arguments"].any()
    assert not bare["gold_antecedents"].any()
    assert [gold.pop(name) for name in ("document", "whole")] == [bare.pop(name) for name in ("document", "whole")]
    for name in gold.keys() - set(GOLD_FIELDS):
        torch.testing.assert_close(gold[name], bare[name], rtol=0, atol=0, msg=name)


def test_the_input_is_the_same_without_the_gold_tags(tmp_path):
    assert_input_ignores_answers(TRAIN.read_text(encoding="utf-8"), tmp_path)


def test_the_input_is_the_same_without_the_gold_tags_of_real_documents(tmp_path, kwdlc):
    documents = read_corpus(min((kwdlc / "knp").iterdir()))
    text = "".join(line.text + "\n" for each in documents for sentence in each.sentences for line in sentence.lines)
    assert_input_ignores_answers(text, tmp_path)


def test_labels_mark_every_right_column():
    fields = fields_of("book")  # 私は 本を 買いました。その 本は とても 面白かった。友人に 貸した。
    antecedents, arguments = fields["gold_antecedents"].tensor, fields["gold_arguments"].tensor
    assert columns(antecedents[0]) == [AUTHOR]
    assert columns(antecedents[1]) == [NONE]
    assert columns(antecedents[4]) == [FIRST_PHRASE + 1]
    assert columns(arguments[8, 0]) == [AUTHOR, FIRST_PHRASE + 0]
    assert columns(arguments[8, 1]) == [FIRST_PHRASE + 1, FIRST_PHRASE + 4]
    assert columns(arguments[8, 3]) == [NONE]


def test_a_path_goes_up_and_then_down():
    fields = fields_of("bread")
    words = {FIRST_WORD + i: token.text for i, token in enumerate(fields["words"])} | {PARENT: "↑", CHILD: "↓"}

    def path(predicate, argument):
        steps = fields["paths"].tensor[fields["path_rows"].tensor[predicate, argument]].tolist()
        return " ".join(words[step] for step in steps if step != PADDING)

    assert path(2, 1) == "パン を ↑ 買って"
    assert path(2, 0) == "太郎 は ↑ 食べた 。 ↓ 買って"
    assert path(8, 0) == ""


def test_strings_match_exactly_or_in_part():
    def matches(document_id, mention, antecedent):
        flags = fields_of(document_id)["string_matches"].tensor[mention, antecedent].tolist()
        return {name for name, flag in zip(StringMatch._fields, flags, strict=True) if flag}

    assert matches("book", 4, 1) == set(StringMatch._fields)
    assert matches("car", 6, 2) == {"antecedent_in_mention", "same_last_character", "shared_character"}  # 自動車, 車
    assert matches("bread", 4, 0) == set()


def test_markers():
    markers = [{MARKERS[index] for index in columns(row)} for row in fields_of("bread")["markers"].tensor]
    assert markers[:3] == [{"は", "topic", "name", "mention"}, {"を", "mention"}, {"predicate"}]
