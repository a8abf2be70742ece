import pytest

from entpas.errors import InputError
from entpas.japanese.analysis import CASES, Exophor
from entpas.japanese.corpora.annotation import COREFERENCE
from entpas.japanese.corpora.corrected import read_corrected
from entpas.japanese.corpora.labelled import project
from tests.japanese.answers import answered, find, parse, parse_all


@pytest.fixture
def read(tmp_path):
    def read(written):
        path = tmp_path / "story.txt"
        path.write_bytes(written.encode())
        return list(read_corrected(path, parse_all))

    return read


def labels(labelled):
    """The first right answer of each case that has one."""
    document = parse(labelled.text)
    found = set()
    for (predicate, case), gold in project(labelled, document, CASES).arguments.items():
        for argument in gold.tagged[:1]:
            referent = argument.referent
            name = referent.value if isinstance(referent, Exophor) else document.phrases[referent].content
            found.add(f"{document.phrases[predicate].content_word} {case} {name}")
    return found


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("山田先生は本を買った。［山田先生が］［本を］棚に戻した。", {"戻す ガ 先生", "戻す ヲ 本"}),
        ("山田先生は本を買った。棚に［山田は］[本を]戻した。", {"戻す ガ 先生", "戻す ヲ 本"}),
        ("太郎が来た。［太郎は］背が高い。", {"高い ガ２ 太郎"}),
        ("本を買った。［著者が］［本を］古い棚に戻した。", {"戻す ガ 著者", "戻す ヲ 本"}),
        ("太郎が来た。［太郎が］書いた本が売れた。", {"書く ガ 太郎"}),
        ("私は走った。［私が］［誰かに］褒められた。", {"褒める ガ 著者", "褒める ニ 不特定:人"}),
        ("「［健二が］すぐ戻るよ」\n健二は笑った。", {"戻る ガ 健二"}),
    ],
)
def test_an_insertion_labels_its_predicate(read, written, expected):
    assert labels(*read(written)) == expected


def test_restored_text_reads_back_with_its_own_brackets(read):
    text = "太郎は［注］本を買った［＃「買った」に傍点］。［こんにちは］と書いた。[こちらに](a.html)送った。"
    [labelled] = read(answered(text, "書いた ガ 太郎").restored())
    assert (labelled.id, labelled.text) == ("story", text)
    assert labels(labelled) == {"書く ガ 太郎"}


def test_a_deleted_insertion_is_no_argument_and_what_is_unsaid_is_unknown(read):
    [labelled] = read("本を買った。太郎は走った。ありがとうございます。")
    for joined in (labelled, labelled.followed_by(labelled)):
        document = parse(joined.text)
        annotation = project(joined, document, CASES)
        copy = "#2" if joined is not labelled else ""
        ran, taro, thanks = (find(document, words + copy) for words in ("走った", "太郎", "ございます"))
        gold = annotation.arguments[ran, "ヲ"]
        assert (gold.tagged, [argument.referent for argument in gold.accepted]) == ((), [taro])
        assert (ran, "ヲ") not in annotation.unknown
        assert {(taro, COREFERENCE), (taro, "ガ"), (thanks, "ガ")} <= annotation.unknown


def test_a_line_eod_parts_documents_however_the_file_was_saved(read):
    first, second = read("\ufeff犬が来た。\r\n［犬が］吠えた。\r\neod \r\n猫が来た。［猫が］鳴いた。\r\nEOD\r\n\r\n")
    assert (first.id, first.text, labels(first)) == ("story-1", "犬が来た。\n吠えた。\n", {"吠える ガ 犬"})
    assert (second.id, labels(second)) == ("story-2", {"鳴く ガ 猫"})


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("［次郎が］走った。", "no such name as in ［次郎が］"),
        ("［犬が］走った。", "no such name as in ［犬が］"),
        ("走った。［太郎が］", "no predicate follows ［太郎が］"),
        ("［太郎が］\n走った。", "no predicate follows ［太郎が］"),
        ("［太郎と］走った。", "must end in が, を, に or は"),
        ("［太郎が走った。", "no closing ］"),
    ],
)
def test_a_correction_that_cannot_be_understood_is_an_error_with_its_line(read, line, problem):
    with pytest.raises(InputError, match=f"story.txt:4: .*{problem}"):
        read(f"犬が来た。\nEOD\n太郎が来た。\n{line}")
