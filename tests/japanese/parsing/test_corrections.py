import pytest

from entpas.japanese.document import Morpheme
from entpas.japanese.knp import parse_document, read_corpus
from entpas.japanese.parsing.corrections import KEEP, Opening, apply_labels, find_labels
from entpas.japanese.parsing.gold_sentences import gold_sentences
from entpas.japanese.parsing.morpheme_analyzer import MecabAnalyzer
from entpas.japanese.parsing.sentence import Chunk
from tests.support import TRAIN


def words(*specifications, start=0):
    """Each is `text`, or `text/lemma/pos`."""
    morphemes = []
    for each in specifications:
        text, lemma, pos = each.split("/") if "/" in each else (each, each, "名詞")
        morphemes.append(Morpheme(text, lemma, pos, "*", "*", start=start))
        start += len(text)
    return tuple(morphemes)


def essentials(chunks):
    return [([m._replace(reading="", semantics="") for m in each.morphemes], each.opens_bunsetsu) for each in chunks]


def apply(found, openings, contenders):
    return apply_labels(found, openings, [best for best, *_ in contenders], contenders.__getitem__)


def relabel(found, gold):
    openings, corrections = zip(*find_labels(found, gold), strict=True)
    return apply(found, openings, [[correction or KEEP] for correction in corrections])


@pytest.mark.parametrize(
    ("found", "gold"),
    [
        (words("猫", "で/で/助詞"), [Chunk(words("猫", "で/だ/判定詞"), True)]),
        (words("一", "番"), [Chunk(words("一番/一番/副詞"), True)]),
        (words("メールマガジン"), [Chunk(words("メール"), True), Chunk(words("マガジン", start=3), False)]),
    ],
    ids=["tag", "join", "split"],
)
def test_labels_turn_the_words_into_the_gold_ones(found, gold):
    assert essentials(relabel(found, gold)) == essentials(gold)


def test_labels_rebuild_the_sample_from_mecab():
    analyzer = MecabAnalyzer()
    for sentence in (each for knp in read_corpus(TRAIN) for each in gold_sentences(parse_document(knp))):
        assert essentials(relabel(analyzer(sentence.text), sentence.chunks)) == essentials(sentence.chunks)


def test_where_cuts_cross_the_words_stay_and_the_phrase_opens_at_the_next():
    gold = [Chunk(words("東"), True), Chunk(words("京都", start=1), True)]
    assert find_labels(words("東京", "都"), gold) == [(Opening.BUNSETSU, None), (Opening.BUNSETSU, None)]


def test_a_correction_that_does_not_fit_gives_way_to_the_next():
    [(_, to_copula)] = find_labels(words("で/で/助詞"), [Chunk(words("で/だ/判定詞"), True)])
    [(_, split)] = find_labels(words("大学院"), [Chunk(words("大", "学院"), True)])
    assert apply(words("猫"), [Opening.NOTHING], [[to_copula, split, KEEP]]) == [Chunk(words("猫"), True)]


def test_words_are_never_joined_across_a_space():
    spaced = words("New") + words("York", start=4)
    assert apply(spaced, [Opening.BUNSETSU, Opening.NOTHING], [[KEEP]] * 2) == [Chunk(spaced, True)]
