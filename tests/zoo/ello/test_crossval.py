import json

import numpy as np
import pytest
import spacy
from allennlp.training import TrainerCallback

from entpas.ello.corpus import read_corpus
from entpas.errors import EntpasError, InputError
from entpas.zoo.ello.baselines import CrfBaseline, PreviousSentenceBaseline
from entpas.zoo.ello.crossval.comparison import compare, summarise
from entpas.zoo.ello.crossval.folds import group_folds, read_folds
from entpas.zoo.ello.palinka_reader import PalinkaReader
from tests.ello.support import DEV, TRAIN, tiny_config, window


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    """A spaCy pipeline that knows one word."""
    language = spacy.blank("es")
    language.add_pipe("attribute_ruler").add([[{"LOWER": "por"}]], {"LEMMA": "por", "POS": "ADP"})
    language.vocab.set_vector("por", np.array([3.0, 4.0]))
    language.to_disk(folder := tmp_path_factory.mktemp("pipeline"))
    return str(folder)


def baseline_config(folder, name, **baseline):
    config = {"train_data_path": str(TRAIN), "dataset_reader": {"type": "palinka"}, "baseline": baseline}
    (folder / f"{name}.jsonnet").write_text(json.dumps(config))
    return folder / f"{name}.jsonnet"


def test_the_previous_sentence_baseline():
    tagging = PreviousSentenceBaseline().tag(window("Uno. Dos tres. Y por |ello| fin").without_answers())
    assert "".join(label[0] for label in tagging.classes) == "OOAAACCEO"


def test_the_crf_templates_are_the_paper_s(pipeline):
    plain, with_vectors = (
        CrfBaseline(each, pipeline).features(window("Nevó. Por |ello|"))[2] for each in (False, True)
    )
    assert len(plain) == 3 * (5 + 4) + 3
    assert {"word(0, 1)=Por|ello", "lemma(0,)=por", "pos(0, 1, 2)=ADP||<edge>"} <= plain.keys()
    assert with_vectors == pytest.approx(plain | {"v0": 0.6, "v1": 0.8})


def test_the_crf_learns_connectives(pipeline):
    crf, reader = CrfBaseline(pipeline=pipeline), PalinkaReader()
    crf.fit(reader.read_windows(TRAIN))
    unseen = reader.read_windows(DEV)[0]
    classes = crf.tag(unseen.without_answers()).classes
    assert classes[unseen.pronoun - 1 : unseen.pronoun + 1] == ("CONNECTIVE_PHRASE", "ELLO")


def test_the_crf_says_how_to_get_its_pipeline():
    with pytest.raises(EntpasError, match="spacy download es_absent"):
        CrfBaseline(pipeline="es_absent")


def test_grouped_folds_part_the_documents():
    documents = list(read_corpus(TRAIN))
    folds = group_folds(documents, 4)
    assert [len(ids) for ids in folds.values()] == [4] * 4
    assert sorted(each for ids in folds.values() for each in ids) == sorted(each.id for each in documents)


def test_a_folds_file_must_list_each_document_once(tmp_path):
    file, documents = tmp_path / "folds.tsv", list(read_corpus(DEV))

    def read(rows):
        file.write_text('\ufeffFold\tID\r\n1\t"viento"\r\n\r\n0\tmolino\r\n1\tteatro\r\n' + rows, encoding="utf-8")
        return read_folds(file, documents)

    assert read("0\tgranja") == {0: ["granja", "molino"], 1: ["teatro", "viento"]}
    for rows, message in {
        "": "1 documents have no fold",
        "0\tteatro": ":6: .* listed twice",
        "0\totro": ":6: .* not in the corpus",
        "x\tgranja": ":6: .* whole number",
    }.items():
        with pytest.raises(InputError, match=message):
            read(rows)


def test_t_tests_are_corrected_for_the_number_of_pairs():
    results = {
        name: [{"f1": value} for value in values] for name, values in (("a", (0, 2)), ("b", (4, 6)), ("c", (0, 2)))
    }
    assert summarise(results)["b"]["f1"] == pytest.approx((5, 2**0.5))
    first, _, last = compare(results)
    p = 1 - 8**0.5 / 10**0.5  # for t = √8, with two degrees of freedom
    assert first == pytest.approx(("f1", "b", "a", 4, p, 3 * p))
    assert last.corrected_p == 1


def test_crossval_compares_baselines_and_keeps_finished_folds(entpas, pipeline, tmp_path):
    configs = [
        baseline_config(tmp_path, "previous", type="previous_sentence"),
        baseline_config(tmp_path, "crf", type="crf", pipeline=pipeline),
        baseline_config(tmp_path, "majority", type="majority"),
    ]
    arguments = ["crossval", *configs, "-s", tmp_path / "runs", "--num-folds", 4]
    report = json.loads(entpas(*arguments, "--output", "json"))
    assert report["summaries"]["majority"]["relation_accuracy"]["mean"] == pytest.approx(0.5)
    assert "antecedent_f1" not in report["summaries"]["majority"]
    assert {"previous", "crf"} == {each["better"] for each in report["t_tests"]}

    (tmp_path / "runs/majority/fold-1/scores.json").write_text('{"kept": 0.125}')
    assert "0.125" in entpas(*arguments, "--only", 1)
    assert "another config or other folds" in entpas(*arguments[:-1], 3, status=1)
    assert "there is no fold 7" in entpas(*arguments, "--only", 7, status=1)


@TrainerCallback.register("stop_once_in_third_epoch")
class StopOnce(TrainerCallback):
    epochs = []

    def on_batch(self, trainer, inputs, outputs, metrics, epoch, batch_number, **kwargs):
        if batch_number == 1:
            self.epochs.append(epoch)
            if self.epochs == [0, 1, 2]:
                raise KeyboardInterrupt


def test_crossval_resumes_from_the_last_finished_epoch(entpas, encoder, tmp_path):
    settings = "{ trainer+: { num_epochs: 4, callbacks: [{ type: 'stop_once_in_third_epoch' }] } }"
    tiny_config("span", encoder, settings).to_file(config := tmp_path / "span.jsonnet")
    arguments = ["crossval", config, "-s", tmp_path, "--num-folds", 2, "--only", 0, "--output", "json"]
    entpas(*arguments, status=130)
    assert json.loads(entpas(*arguments))["scores"]["span"][0]["ello_f1"] == 1
    assert StopOnce.epochs == [0, 1, 2, 2, 3]
    train, test = (set((tmp_path / f"span/fold-0/{name}.id").read_text().split()) for name in ("train", "test"))
    assert (len(train), len(test), train & test) == (8, 8, set())
