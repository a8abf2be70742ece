"""An Analysis as tags on the lines that its document was read from.

Each answer is written as a `<rel>` tag, as the corpora have it. A predicate's arguments are written again as
`<述語項構造:…>`, as `knp -anaphora` has them, since pyknp's `tag.pas` reads only that.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from rhoknp.cohesion import RelTag

from entpas.japanese.analysis import Analysis, Argument, ArgumentKind, Exophor, Predicate, Referent
from entpas.japanese.document import Document
from entpas.japanese.knp import features
from entpas.japanese.knp.morphemes import widen_reserved
from entpas.japanese.knp.splitting import KnpDocument
from entpas.japanese.knp.validation import DEPENDENCY_LINE

# The target's text is only a label, and these characters would end the tag that holds it, or a part of that.
_TAG_SAFE = str.maketrans('"<>\\/;', "”＜＞＼／；")
# KNP's own answers: the cases and arguments of a predicate, the role of an argument, and coreference.
_OTHER_ANSWER = re.compile(
    r"<(?:(?:正規化)?格解析結果|(?:述語)?項構造|格構造|格関係\d|解析連?格|EID[:>]|COREFER_ID|REFERRED|C用;|共参照[:>(（])"
    r"(?:(?<=>)|.*?>)(?=<|$)"
)
# rhoknp needs only the <rel> tags, and `Sentence.from_knp` fails on a 述語項構造 that names another sentence.
# To rhoknp, \> is an escape, so it reads the tag after this one as this one's value. pyknp reads two tags.
_FOR_PYKNP = "<pyknp:\\>"
_FLAGS = {ArgumentKind.OVERT: "C", ArgumentKind.CASE: "N", ArgumentKind.INTRA: "O", ArgumentKind.INTER: "O"}


def write_knp(knp: KnpDocument, analysis: Analysis) -> str:
    """Keeps every line. The input's own answers give way to the analysis, so the two are never mixed."""
    answers = _Answers(analysis)
    lines: list[str] = []
    phrase_lines: list[tuple[int, str, str]] = []  # the place in `lines`, the dependency, and the tags that stay
    for sentence in knp.sentences:
        for _, text in sentence.lines:
            if match := DEPENDENCY_LINE.match(text):
                kept = _OTHER_ANSWER.sub("", RelTag.PAT.sub("", match["tags"] or "")).replace(_FOR_PYKNP, "")
                text = f"{match['bare']} {kept}".rstrip(" ")
                if match["mark"] == "+":
                    phrase_lines.append((len(lines), match["bare"], kept))
            lines.append(text)
    added = _missing_features(analysis.document, "".join(kept for _, _, kept in phrase_lines))
    for index, (place, dependency, kept) in enumerate(phrase_lines):
        tags = answers.relations[index] + kept + added[index] + answers.structures[index]
        lines[place] = f"{dependency} {tags}".rstrip(" ")
    return "".join(line + "\n" for line in lines)


def _missing_features(document: Document, given: str) -> list[str]:
    """For each phrase, the features of those kinds that the input has nowhere. `given` is all its tags.

    Clauses are never added here. To rhoknp, a phrase in a clause is not the phrase that the input has, so
    cohesion-tools would count every answer as wrong.
    """
    kinds = []
    if not re.search("<[用体]言[:>]", given):
        kinds.append(list(map(features.class_features, document.phrases)))
    if "<正規化代表表記:" not in given:
        kinds.append(list(map(features.form_features, document.phrases)))
    return ["".join(kind[index] for kind in kinds) for index in range(len(document.phrases))]


class _Answers:
    """The tags that an analysis gives each phrase, by its index."""

    def __init__(self, analysis: Analysis) -> None:
        self._document = analysis.document
        self._sentence_starts: dict[int, int] = {}
        for index, phrase in enumerate(self._document.phrases):
            self._sentence_starts.setdefault(phrase.sentence, index)
        self._entity_numbers: dict[Referent | None, int] = {}
        for number, entity in enumerate(analysis.entities):
            self._entity_numbers.update(dict.fromkeys((entity.exophor, *entity.phrases), number))
        self.relations: defaultdict[int, str] = defaultdict(str)
        for phrase_index, relation, referent in _relations(analysis):
            self.relations[phrase_index] += self._relation(relation, referent)
        self.structures: defaultdict[int, str] = defaultdict(str)
        for predicate in analysis.predicates:
            self.structures[predicate.phrase] = _FOR_PYKNP + self._structure(predicate)

    def _relation(self, relation: str, referent: Referent) -> str:
        if isinstance(referent, Exophor):
            return RelTag(relation, referent.value, sid=None, base_phrase_index=None, mode=None).to_fstring()
        sentence, position = self._place(referent)
        sentence_id = self._document.sentence_ids[sentence]
        return RelTag(relation, self._target(referent), sentence_id, position, mode=None).to_fstring()

    def _structure(self, predicate: Predicate) -> str:
        """`<述語項構造:買う/かう:動0:ヲ/C/パン/0/1/-1>`. The 0 of 動0 says that no case frame was chosen."""
        phrase = self._document.phrases[predicate.phrase]
        frame = f"{features.phrase_form(phrase)}:{features.predicate_class(phrase) or '動'}0"
        arguments = ";".join(self._argument(argument, phrase.sentence) for argument in predicate.arguments)
        return f"<述語項構造:{frame}:{arguments}>" if arguments else f"<述語項構造:{frame}>"

    def _argument(self, argument: Argument, predicate_sentence: int) -> str:
        """Its case, kind and text, how many sentences back it stands, its place there, and its entity."""
        referent = argument.referent
        entity = self._entity_numbers.get(referent, -1)
        if isinstance(referent, Exophor):
            return f"{argument.case}/E/{referent.value}/-1/-1/{entity}"
        sentence, position = self._place(referent)
        numbers = f"{predicate_sentence - sentence}/{position}/{entity}"
        return f"{argument.case}/{_FLAGS.get(argument.kind, 'O')}/{self._target(referent)}/{numbers}"

    def _place(self, index: int) -> tuple[int, int]:
        sentence = self._document.phrases[index].sentence
        return sentence, index - self._sentence_starts[sentence]

    def _target(self, index: int) -> str:
        words = features.content_morphemes(self._document.phrases[index])
        text = "".join(widen_reserved(part) for word in words for part in word.text.split())
        return text[: features.MAX_LABEL].translate(_TAG_SAFE) or "＿"


def _relations(analysis: Analysis) -> Iterator[tuple[int, str, Referent]]:
    for predicate in analysis.structures:
        for argument in predicate.arguments:
            yield predicate.phrase, argument.case, argument.referent
    for entity in analysis.entities:
        for mention, antecedent in zip(entity.phrases, (entity.exophor, *entity.phrases), strict=False):
            if antecedent is not None:
                yield mention, "=", antecedent
