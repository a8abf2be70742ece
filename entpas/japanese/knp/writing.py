"""An Analysis as <rel> tags on the lines that its document was read from."""

from collections import defaultdict
from itertools import count

from rhoknp.cohesion import RelTag

from entpas.japanese.analysis import Analysis, Exophor, Referent
from entpas.japanese.knp.splitting import KnpDocument
from entpas.japanese.knp.validation import DEPENDENCY_LINE

# The target's text is only a label, and these characters would end the tag that holds it.
_TAG_SAFE = str.maketrans('"<>\\', "”＜＞＼")


def write_knp(knp: KnpDocument, analysis: Analysis) -> str:
    """Keeps every line. <rel> tags of the input give way to the analysis, so the two are never mixed."""
    tags = _relation_tags(analysis)
    phrase_indices = count()
    lines = []
    for sentence in knp.sentences:
        for _, text in sentence.lines:
            match = DEPENDENCY_LINE.match(text)
            if match and match["mark"] == "+":
                other_tags = RelTag.PAT.sub("", match["tags"] or "")
                text = f"{match['bare']} {tags[next(phrase_indices)]}{other_tags}".rstrip(" ")
            lines.append(text + "\n")
    return "".join(lines)


def _relation_tags(analysis: Analysis) -> defaultdict[int, str]:
    document = analysis.document
    sentence_starts: dict[int, int] = {}
    for index, phrase in enumerate(document.phrases):
        sentence_starts.setdefault(phrase.sentence, index)

    def tag(relation: str, referent: Referent) -> str:
        if isinstance(referent, Exophor):
            return RelTag(relation, referent.value, sid=None, base_phrase_index=None, mode=None).to_fstring()
        target = document.phrases[referent]
        return RelTag(
            relation,
            "".join(target.content.split()).translate(_TAG_SAFE) or target.content,
            sid=document.sentence_ids[target.sentence],
            base_phrase_index=referent - sentence_starts[target.sentence],
            mode=None,
        ).to_fstring()

    tags: defaultdict[int, str] = defaultdict(str)
    for predicate in analysis.structures:
        tags[predicate.phrase] += "".join(tag(argument.case, argument.referent) for argument in predicate.arguments)
    for entity in analysis.entities:
        for mention, antecedent in zip(entity.phrases, (entity.exophor, *entity.phrases), strict=False):
            if antecedent is not None:
                tags[mention] += tag("=", antecedent)
    return tags
