"""Print KNP documents retold in the third person: a name opens each one, and takes over the author's roles.

The omitted subject of a Web page is mostly its author, so a model trained on KWDLC alone passes over the protagonist
of a story. Documents that would read badly retold are left out.
"""

import random
import re
import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from entpas.japanese.knp import read_corpus
from entpas.japanese.knp.splitting import KnpDocument

TELLINGS = 3  # of each document, with different names
AUTHOR = 'target="著者"'
TOPIC = "は は は 助詞 9 副助詞 2 * 0 * 0 NIL"
TITLES = [f"{each} {each} {each} 接尾辞 14 名詞性名詞接尾辞 2 * 0 * 0 NIL" for each in ("さん", "君", "氏")]
NOUNS = [
    f"{each} {each} {each} 名詞 6 普通名詞 1 * 0 * 0 NIL"
    for each in ("彼", "彼女", "父", "兄", "姉", "妹", "祖母", "少年", "少女", "男", "先生", "社長", "老人", "青年")
]
# A mention of the author or the reader, or a word that only a speaker says of themselves.
FIRST_PERSON = re.compile(
    r'target="読者"|type="=[^"]*" target="著者"'
    r"|^\S+ \S+ (?:おる|いたす|致す|いただく|頂く|ござる|申し上げる|たい|ね|よ|！|？) |^[^*+#].* 意志形 ",
    re.MULTILINE,
)


def can_retell(knp: KnpDocument) -> bool:
    """The author must be the subject of the first sentence, which must have no topic."""
    text = "\n".join(line.text for sentence in knp.sentences for line in sentence.lines)
    first = [line.text for line in knp.sentences[0].lines]
    root = [line for line in first if line.startswith("+ ")][-1]
    has_topic = any(line.startswith("は は は 助詞") for line in first)
    return f'type="ガ" {AUTHOR}' in root and not has_topic and not FIRST_PERSON.search(text)


def retell(knp: KnpDocument, subject: Sequence[str]) -> str:
    """`subject` has the lines of the protagonist's morphemes."""
    comment, *first = (line.text for line in knp.sentences[0].lines)
    rest = [line.text for sentence in knp.sentences[1:] for line in sentence.lines]
    opening = [f"{mark} {sum(line.startswith(mark + ' ') for line in first)}D" for mark in "*+"]
    shifted = [re.sub(r"^([*+] )(\d+)", _add_one, line) for line in first]
    text = "\n".join([comment, *opening, *subject, TOPIC, *shifted, *rest, ""])
    place = f'sid="{knp.sentences[0].id}" id="'
    text = re.sub(rf"({re.escape(place)})(\d+)", _add_one, text)
    return text.replace(AUTHOR, f'target="{subject[0].split()[0]}" {place}0"')


def _add_one(match: re.Match[str]) -> str:
    return f"{match[1]}{int(match[2]) + 1}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="KNP files, or FOLDER::IDS")
    corpus = list(read_corpus(parser.parse_args().corpus))
    lines = (line.text for knp in corpus for sentence in knp.sentences for line in sentence.lines)
    names = sorted({line for line in lines if " 名詞 6 人名 " in line})
    choose = random.Random(0).choice
    for knp in list(filter(can_retell, corpus)) * TELLINGS:
        subject = choose([[choose(names)], [choose(names)], [choose(names), choose(TITLES)], [choose(NOUNS)]])
        sys.stdout.write(retell(knp, subject))


if __name__ == "__main__":
    main()
