"""The features of a phrase that users of rhoknp and pyknp look for: its class, its representative form, its clause.

KNP finds them with hundreds of rules. These few go by part of speech and dependencies alone.
"""

import re
from collections.abc import Iterator, Sequence

from entpas.japanese.document import Document, Morpheme, Phrase
from entpas.japanese.layout.characters import FULL_WIDTH

MAX_LABEL = 100
"""Characters of a word that is quoted in a tag. It keeps a line within the limit of the reader."""

_REPRESENTATIVE = re.compile(r'(?<!疑似)代表表記:([^\s"<>\\]+)')
# These characters would end a tag, or a part of one.
_FORM_SAFE = {ord(mark): FULL_WIDTH[ord(mark)] for mark in '"<>\\/:;+?'}
_PREDICATE_CLASSES = {
    "動詞": "動",
    "動詞性接尾辞": "動",
    "形容詞": "形",
    "形容詞性述語接尾辞": "形",
    "形容詞性名詞接尾辞": "形",
    "判定詞": "判",
}
_PUNCTUATION = ("句点", "読点", "括弧始", "括弧終")
# Verbs that only make a particle longer, as in について and として.
_COMPOUND_PARTICLE = re.compile(
    "に(?:ついて|よ[っりるれ]|お[いけ]|とって|対[しす]|関[しす]|際し|基づ|向けて|わた[っりる])|として|を通じ"
)


def content_morphemes(phrase: Phrase) -> Sequence[Morpheme]:
    """The phrase without particles and punctuation at its edges. A letter is content, though tagged as a symbol."""
    morphemes = phrase.morphemes
    kept = [at for at, word in enumerate(morphemes) if not word.is_function_word or _is_letter(word)]
    kept = kept or [at for at, word in enumerate(morphemes) if word.pos != "助詞" and word.subpos not in _PUNCTUATION]
    return morphemes[kept[0] : kept[-1] + 1] if kept else morphemes[:1]


def head_morpheme(phrase: Phrase) -> Morpheme:
    """客 in お客様には."""
    content = content_morphemes(phrase)
    return next((word for word in content if word.pos not in ("接頭辞", "接尾辞")), content[0])


def representative_form(morpheme: Morpheme) -> str:
    """One spelling for all of a word's: 子供/こども for 子ども. A word that has none gets its lemma and reading."""
    if listed := _REPRESENTATIVE.search(morpheme.semantics):
        return listed[1]
    reading = morpheme.reading if morpheme.conjugation == "*" and morpheme.reading.strip("* 　") else morpheme.lemma
    return "/".join("".join(part.split())[:MAX_LABEL].translate(_FORM_SAFE) for part in (morpheme.lemma, reading))


def phrase_form(phrase: Phrase) -> str:
    """The representative form of the head, with the rest of a noun: ３/さん+回/かい."""
    head = head_morpheme(phrase)
    words = [head]
    if _is_noun(head):
        for word in phrase.morphemes[phrase.morphemes.index(head) + 1 :][:8]:
            if not _is_noun(word) or (word.pos == "接尾辞" and word.subpos != "名詞性名詞助数辞"):
                break
            words.append(word)
    return "+".join(map(representative_form, words))


def predicate_class(phrase: Phrase) -> str | None:
    """動 for a verb, 形 for an adjective, 判 for a noun with a copula, and None for any other phrase."""
    for word in phrase.morphemes:
        if found := _PREDICATE_CLASSES.get(word.pos) or _PREDICATE_CLASSES.get(word.subpos):
            return found
    return None


def class_features(phrase: Phrase) -> str:
    """学生だ is both 用言 and 体言, while 発表した is no noun."""
    features = ""
    kind = predicate_class(phrase)
    if kind:
        features += f"<用言:{kind}>"
    last = content_morphemes(phrase)[-1]
    is_noun = phrase.is_mention or _is_noun(last) or last.subpos == "記号"
    if (is_noun and kind in (None, "判")) or _is_made_a_noun(phrase):
        features += "<体言>"
    return features


def form_features(phrase: Phrase) -> str:
    features = f"<正規化代表表記:{phrase_form(phrase)}>"
    return features + f"<用言代表表記:{phrase_form(phrase)}>" if phrase.is_predicate else features


def clause_features(document: Document) -> Iterator[str]:
    """For each phrase, the features that end a clause (節) there, or nothing."""
    phrases = document.phrases
    governors = {
        phrase.head for phrase, following in zip(phrases, phrases[1:], strict=False) if following.opens_bunsetsu
    }
    for index, phrase in enumerate(phrases):
        if index + 1 == len(phrases) or phrases[index + 1].sentence != phrase.sentence:
            yield "<節-区切><節-主辞>"
        elif phrases[index + 1].opens_bunsetsu and _heads_clause(phrases, index, index in governors):
            yield f"<節-区切{_clause_kind(phrase, phrases)}><節-主辞>"
        else:
            yield ""


def _heads_clause(phrases: Sequence[Phrase], index: int, has_dependents: bool) -> bool:
    """A predicate with nothing of its own, such as 赤い in 赤い花, is only a modifier."""
    phrase = phrases[index]
    if not phrase.is_predicate or _is_made_a_noun(phrase):
        return False
    if index and _COMPOUND_PARTICLE.match(phrases[index - 1].morphemes[-1].text + phrase.text):
        return False
    last = phrase.morphemes[-1]
    return has_dependents or last.subpos in ("接続助詞", "句点", "読点", "括弧終") or last.pos == "助動詞"


def _clause_kind(phrase: Phrase, phrases: Sequence[Phrase]) -> str:
    """補文 is said, thought or made a noun. 連体修飾 modifies a noun. An adverbial clause has no name."""
    *before, last = [word for word in phrase.morphemes if word.pos != "特殊"] or phrase.morphemes
    if last.subpos == "格助詞" or (last.subpos == "副助詞" and any(word.subpos == "形式名詞" for word in before)):
        return ":補文"
    if phrase.head is not None and (last.conjugation in ("基本形", "タ形") or "連体形" in last.conjugation):
        modified = head_morpheme(phrases[phrase.head])
        if modified.subpos == "形式名詞":
            return ":補文"
        if _is_noun(modified) and phrase.morphemes[-1].subpos != "句点":
            return ":連体修飾"
    return ""


def _is_made_a_noun(phrase: Phrase) -> bool:
    """可能性 and 美しさ have an adjective inside, but are nouns."""
    last = content_morphemes(phrase)[-1]
    return last.pos == "接尾辞" and _is_noun(last) and all(word.pos != "判定詞" for word in phrase.morphemes)


def _is_letter(word: Morpheme) -> bool:
    return word.pos == "特殊" and word.text[:1].isalnum()


def _is_noun(word: Morpheme) -> bool:
    return word.pos in ("名詞", "未定義語") or word.subpos.startswith(("名詞性", "名詞形態")) or _is_letter(word)
