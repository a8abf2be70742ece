"""The models that go beyond the paper."""

import html
import json
import tarfile

import numpy as np
import pytest
import rhoknp
import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.data import Token, Vocabulary

from entpas import load_japanese
from entpas.japanese.inference.candidates import FIRST_PHRASE
from entpas.japanese.knp import parse_document, read_corpus
from entpas.japanese.views.html import japanese_section
from entpas.japanese.views.tree import render_tree
from entpas.runtime.batching import pad
from entpas.zoo.encoders.adapted_transformer import AdaptedTransformer
from entpas.zoo.encoders.indexers import RunningTextIndexer
from entpas.zoo.japanese.dataset_readers.teacher_reader import TeacherReader
from tests.support import MODELS, NOUNS, ROOT, check_schema, config, decisions, sample, tiny_encoder, without_answers

BY_HEART = """{
    validation_data_path: self.train_data_path, batch_size:: 1, batch_subwords:: 1,
    trainer+: { num_epochs: 40, checkpointer: null },
}"""


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    characters = sorted(set(NOUNS.read_text(encoding="utf-8")) - set(" \n"))
    return tiny_encoder(tmp_path_factory.mktemp("encoder"), [*characters, *(f"##{each}" for each in characters)])


@pytest.fixture(scope="module")
def archives(encoder, tmp_path_factory):
    folders = {name: tmp_path_factory.mktemp(name) for name in ("accurate", "fast")}
    for name, folder in folders.items():
        own = f"{{ encoder:: '{encoder}' }}" if name == "accurate" else "{}"
        train_model(config(name, f"{BY_HEART} + {own}"), folder)
    return {name: folder / "model.tar.gz" for name, folder in folders.items()}


def analyse(archive, *document_ids, batch_size=8, **options):
    return list(load_japanese(archive, **options).analyze((sample(each)[0] for each in document_ids), batch_size))


@pytest.mark.parametrize("name", ["accurate", "fast"])
def test_learns_nominal_predicates_and_bridging(archives, name, entpas):
    scores = json.loads(entpas("score", NOUNS, "--model", archives[name], "--output", "json"))
    assert [scores[each]["gold"] for each in ("nominal_pas", "bridging")] == [7, 4]
    assert min(scores[each]["f1"] for each in ("coreference", "zar", "nominal_pas", "bridging")) > 0.85
    ids = "house", "medicine", "cover", "bread"
    together, alone = (map(decisions, analyse(archives[name], *ids, batch_size=size)) for size in (4, 1))
    assert list(together) == list(alone)


def test_nouns_appear_in_each_output(archives):
    [ship] = analyse(archives["fast"], "ship")  # 船の 出発が 遅れた。船長が 謝った。
    record = ship.to_json()
    check_schema(record | {"model": {"name": "", "version": None}}, "analyze")
    assert [(each["phrase"], each["nominal"]) for each in record["predicates"]] == [(1, True), (2, False), (4, False)]
    assert [(each["phrase"], each["anchor"]["phrase"]) for each in record["bridging"]] == [(3, 0)]
    phrases = rhoknp.Document.from_knp(ship.to_knp()).base_phrases
    assert [str(phrases[at].pas.get_arguments(case)[0]) for at, case in ((1, "ガ"), (3, "ノ"))] == ["船の", "船の"]
    assert "bridging, omitted, earlier sentence" in render_tree(ship)
    assert '"label":"ノ","text":"船"' in html.unescape(japanese_section(ship))
    assert ship.restored() == ship.document.text


def test_min_probability_leaves_out_what_is_less_likely(archive):
    def probabilities(**options):
        analyses = analyse(archive, "bread", "teacher", "cat", **options)
        arguments = [one for analysis in analyses for each in analysis.predicates for one in each.arguments]
        return sorted(each.probability for each in [*arguments, *(link for one in analyses for link in one.links)])

    everything = probabilities()
    assert probabilities(min_probability=everything[3]) == everything[3:]


def test_an_archive_holds_only_what_training_changed(archives):
    with tarfile.open(archives["accurate"]) as file:
        names = [name for name in torch.load(file.extractfile("weights.th")) if "subwords.embedder" in name]
    assert {name.split(".")[-2] for name in names} == {"down", "up"}


def test_a_model_with_another_encoder_starts_with_the_old_one_s_answers(archives, encoder, tmp_path):
    """Nothing is learnt at this rate, so the answers come from the archive and the fitted map."""
    settings = f"""{BY_HEART} + {{
        encoder:: '{encoder}', encoder_lr:: 0, tuning:: {{ rank: 4, depth: 1, dropout: false, eight_bits: true }},
        trainer+: {{
            num_epochs: 1, optimizer+: {{ lr: 0 }},
            callbacks: [{{ type: 'start_from_other_encoder', archive: '{archives["accurate"]}' }}],
        }},
    }}"""
    train_model(config("accurate", settings), tmp_path)
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    # The fit is not exact, and one answer can halve a score on so few. Without the callback, the mean is 0.1.
    assert sum(metrics[f"validation_{name}"] for name in ("coreference", "zar", "nominal_pas", "bridging")) / 4 > 0.7


def test_adapters_learn_past_weights_in_eight_bits_and_the_model_exports(encoder, tmp_path, entpas):
    tuning = "{ rank: 32, dropout: false, bfloat16: false, eight_bits: true }"
    model = train_model(config("accurate", f"{BY_HEART} + {{ encoder:: '{encoder}', tuning:: {tuning} }}"), tmp_path)
    assert all(weight.any() for name, weight in model.named_parameters() if name.endswith(".up.weight"))
    entpas("export", tmp_path / "model.tar.gz", tmp_path / "exported")
    assert json.loads(entpas("score", NOUNS, "--model", tmp_path / "exported", "--output", "json"))["zar"]["f1"] > 0.85


def test_the_transformer_works_with_the_entity_buffer(encoder, tmp_path):
    settings = f"{{ encoder:: '{encoder}', model_type:: 'japanese_joint', trainer+: {{ num_epochs: 1 }} }}"
    model = train_model(config("accurate", settings), tmp_path)
    adapters = [weight for name, weight in model.named_parameters() if name.endswith(".up.weight")]
    assert len(adapters) == 12
    assert all(weight.any() for weight in adapters)  # they start at zero, so the buffer's loss has reached them
    assert [each.phrase for each in analyse(tmp_path, "ship")[0].predicates if not each.nominal] == [2, 4]


@pytest.mark.parametrize("length", [1, 14, 15, 40, 41])
def test_each_word_of_a_long_text_is_read_with_context_on_both_sides(encoder, length):
    words = list(("船長会社屋根表紙開発修理" * 4)[:length])
    indexer = RunningTextIndexer(str(encoder), max_length=16, overlap=6)
    indexed = indexer.tokens_to_indices(list(map(Token, words)), Vocabulary())
    assert [indexer.subwords.tokenizer.id_to_token(indexed["token_ids"][at]) for at in indexed["firsts"]] == words
    assert all(3 < at % 16 < 12 for at in indexed["firsts"][3:-3])
    embedder = AdaptedTransformer(str(encoder), max_length=16).eval()
    vectors = embedder(**{name: torch.tensor([values]) for name, values in indexed.items()})
    window, position = divmod(indexed["firsts"][-1], 16)
    alone = embedder.transformer(torch.tensor([indexed["token_ids"][16 * window :]]))
    assert torch.allclose(vectors[0, -1], alone[0][0, position], atol=1e-5)


def test_even_windows_give_each_word_the_vector_of_its_own_window_whatever_is_in_the_batch(encoder):
    indexer = RunningTextIndexer(str(encoder), max_length=16, overlap=4, even=True)
    long, short = (indexer.subwords(list(text)) for text in ("船長会社屋根表紙開発修理船長会社", "表紙"))
    assert [sum(long["subword_mask"][start : start + 16]) for start in (0, 16)] == [12, 12]
    embedder = AdaptedTransformer(str(encoder), max_length=16).eval()
    vectors = embedder(**{name: torch.from_numpy(pad([np.array(long[name]), np.array(short[name])])) for name in long})
    for row, token_ids, last in ((0, long["token_ids"][16:], 15), (1, short["token_ids"], 1)):
        assert torch.allclose(vectors[row, last], embedder.transformer(torch.tensor([token_ids]))[0][0, -2], atol=1e-5)


def test_a_student_learns_from_unlabelled_text_and_then_needs_no_teacher(archives, tmp_path):
    (bare := tmp_path / "bare.knp").write_text(without_answers(NOUNS.read_text(encoding="utf-8")), encoding="utf-8")
    (teacher := tmp_path / "teacher.tar.gz").write_bytes(archives["accurate"].read_bytes())
    settings = f"""{BY_HEART} + {{
        teacher:: '{teacher}', dataset_reader+: {{ cache: '{tmp_path}/cache' }},
        train_data_path: '{bare}', validation_data_path: '{NOUNS}',
    }}"""
    train_model(config("fast", settings), tmp_path / "run")
    documents = list(map(parse_document, read_corpus(bare)))
    taught = list(map(decisions, load_japanese(teacher).analyze(documents)))
    assert sum(len(arguments) for arguments, _ in taught) > 10
    teacher.unlink()
    assert list(map(decisions, load_japanese(tmp_path / "run").analyze(documents))) == taught


def test_raw_text_is_parsed_and_scored_by_the_teacher_alone(archives, tmp_path):
    (texts := tmp_path / "texts.jsonl").write_text('{"text": "船が出た。"}\n{"text": ""}\n', encoding="utf-8")
    [instance] = TeacherReader(str(archives["fast"]), cases=load_japanese(archives["fast"]).cases, speakers=True).read(
        texts
    )
    assert [each.content for each in instance["document"].metadata.phrases] == ["船", "出た"]
    assert not instance["gold_arguments"].tensor.any()
    [scores] = load_japanese(archives["fast"]).score([instance["document"].metadata])
    assert scores.arguments[1, 0].argmax() == FIRST_PHRASE  # 船 is the subject of 出た
    torch.testing.assert_close(instance["teacher_arguments"].tensor, torch.from_numpy(scores.arguments).half())


def test_fine_tuning_joint_keeps_its_counts(tmp_path):
    settings = f"(import '{ROOT}/training_config/fine_tune.libsonnet')('joint') + {{ trainer+: {{ num_epochs: 1 }} }}"
    model = train_model(config("joint", "{ vectors:: 'chive' } + " + settings), tmp_path)
    assert model.argument_scorer.pair_layer.features["preference"].table.keys.numel() > 10_000


@pytest.mark.parametrize("name", ["fast", "accurate", "accurate_deberta"])
def test_the_corpus_configs_train_on_both_corpora(name):
    variables = {"KWDLC": "K", "WAC": "W", "UNLABELLED": "U"}
    params = Params.from_file(ROOT / f"training_config/kwdlc/{name}.jsonnet", ext_vars=variables)
    assert params["train_data_path"]["wac"] == "W/knp::W/id/train.id"
    assert params["dataset_reader"]["readers"]["wac"]["cases"] == params["model"]["cases"]


def test_the_paper_s_models_on_whole_documents_differ_only_in_their_type():
    variables = {"KWDLC": "K", "GENRES": "G"}
    base, *others = (
        Params.from_file(ROOT / f"training_config/genres/{name}.jsonnet", "", variables) for name in MODELS
    )
    assert [params["model"].pop("type") for params in (base, *others)] == [f"japanese_{name}" for name in MODELS]
    assert [params.as_dict() for params in others] == [base.as_dict()] * 2


def test_only_the_default_encoder_loses_layers():
    def tuning(settings):
        return config("accurate", settings)["model"]["encoder"]["word_embedder"]["token_embedders"]["subwords"]

    assert tuning("{}")["depth"] == 10
    assert "depth" not in tuning("{ encoder:: 'another' }")


@pytest.mark.parametrize(("clue", "left"), [("argument.path", "preference"), ("coreference.synonym", "string_match")])
def test_an_ablation_leaves_out_one_clue(clue, left):
    params = Params.from_file(ROOT / "training_config/kwdlc/ablation.jsonnet", ext_vars={"KWDLC": "K", "WITHOUT": clue})
    clues = params["model"]["argument_scorer" if "argument" in clue else "mention_ranker"]["features"]
    assert left in clues
    assert clue.partition(".")[2] not in clues
