from entpas.japanese.knp import load_annotated, read_corpus
from scripts.retell import NOUNS, can_retell, retell
from tests.support import decisions, gold_analysis

DIARY = """\
# S-ID:diary-1
* 1D
+ 1D
本 ほん 本 名詞 6 普通名詞 1 * 0 * 0 NIL
を を を 助詞 9 格助詞 1 * 0 * 0 NIL
* -1D
+ -1D <rel type="ガ" target="著者"/><rel type="ヲ" target="本" sid="diary-1" id="0"/>
買った かった 買う 動詞 2 * 0 子音動詞ワ行 12 タ形 10 NIL
EOS
# S-ID:diary-2
* -1D
+ -1D <rel type="ガ" target="著者"/><rel type="ヲ" target="本" sid="diary-1" id="0"/>
読んだ よんだ 読む 動詞 2 * 0 子音動詞マ行 9 タ形 10 NIL
EOS
"""


def read(text, file):
    file.write_text(text, encoding="utf-8")
    return next(read_corpus(file))


def test_the_protagonist_takes_the_authors_roles(tmp_path):
    diary = read(DIARY, file := tmp_path / "diary.knp")
    assert can_retell(diary)
    read(retell(diary, NOUNS[:1]), file)
    [(document, annotation)] = load_annotated(file)
    assert (document.text, [each.head for each in document.phrases]) == ("彼は本を買った読んだ", [2, 2, None, None])
    assert decisions(gold_analysis(document, annotation))[0] == {(2, "ガ"): 0, (2, "ヲ"): 1, (3, "ガ"): 0, (3, "ヲ"): 1}


def test_a_document_with_a_topic_or_a_humble_verb_is_left_out(tmp_path):
    for old, new in [("を を を 助詞 9 格助詞 1", "は は は 助詞 9 副助詞 2"), ("よんだ 読む", "いただいた いただく")]:
        assert not can_retell(read(DIARY.replace(old, new), tmp_path / "diary.knp"))
