import pytest

from entpas.errors import InputError
from entpas.japanese.inference.features.keys import key_of
from entpas.japanese.knp import parse_annotated, split_text
from entpas.japanese.resources.preferences import COLUMNS, collect_preferences
from entpas.japanese.resources.synonyms import collect_synonyms
from entpas.japanese.resources.tables import Row, format_table, read_table
from tests.support import knp_text, sample, without_answers


def test_synonyms_come_from_chains():
    assert list(collect_synonyms([sample("car"), sample("cat")])) == [Row(("自動車", "車"), 1, "car")]


def test_sudachi_adds_synonyms_that_no_chain_shows():
    pairs = {row.words for row in collect_synonyms([sample("clinic")], sudachi=True)}
    assert ("医師", "医者") in pairs


def test_preferences_come_from_tags_or_else_from_particles():
    tagged = {row.words for row in collect_preferences([sample("bread")])}
    assert {("食べる", "ヲ", "パン"), ("買う", "ガ", "太郎"), ("買う", "ヲ", "パン")} < tagged
    bare = map(parse_annotated, split_text(without_answers(knp_text("bread"))))
    assert list(collect_preferences(bare)) == [Row(("買う", "ヲ", "パン"), 1, "bread")]


def test_a_table_is_read_back_as_written(tmp_path):
    rows = [Row(("買う", "ヲ", "パン"), 3, "bread"), Row(("#", "ガ", '"'), 1, "")]
    (tmp_path / "table").write_text("".join(format_table(rows, COLUMNS)), encoding="utf-8")
    assert list(read_table(tmp_path / "table", COLUMNS)) == rows


def test_a_table_as_users_save_it(tmp_path):
    (tmp_path / "table").write_bytes("\ufeff買う\tヲ\tパン\r\n\r\n飲む \t ヲ\t茶\t2\t\r\n".encode())
    assert list(read_table(tmp_path / "table", COLUMNS)) == [Row(("買う", "ヲ", "パン")), Row(("飲む", "ヲ", "茶"), 2)]


@pytest.mark.parametrize(
    ("line", "problem"), [("買う,ヲ,パン", "separated by tabs"), ("買う\tヲ\tパン\t0.5", "whole number")]
)
def test_a_bad_row_is_reported_with_its_line(tmp_path, line, problem):
    (tmp_path / "table").write_text(f"# a comment\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"table:2: .*{problem}"):
        list(read_table(tmp_path / "table", COLUMNS))


def test_keys_stay_as_archives_hold_them():
    assert key_of("猫") == 4140028929945838904


def test_a_spreadsheet_s_quotes_are_not_part_of_the_words(tmp_path):
    rows = [Row(('"', "引用符"), 2, "marks")]
    file = tmp_path / "quoted.tsv"
    file.write_text('"# word"\t"synonym"\n"医師"\t"医者"\n' + "".join(format_table(rows, ("a", "b"))), encoding="utf-8")
    assert list(read_table(file, ("a", "b"))) == [Row(("医師", "医者")), *rows]
