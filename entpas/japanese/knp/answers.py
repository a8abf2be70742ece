"""The gold tags of a parsed document, as an Annotation. What is accepted follows cohesion-tools."""

from collections.abc import Iterable, Sequence

import rhoknp
from rhoknp import cohesion

from entpas.japanese.analysis import BRIDGING, Argument, Entity, Exophor, Referent, classify_argument
from entpas.japanese.corpora.annotation import Annotation, GoldAntecedents, GoldArguments
from entpas.japanese.document import Document

_EXOPHORS = {cohesion.ExophoraReferentType(exophor.value): exophor for exophor in Exophor}
# 判ガ is the subject of a copula whose noun has a subject of its own, and ノ？ an anchor that the noun can do without.
_ALSO_ACCEPTED = {"ガ": "判ガ", BRIDGING: "ノ？"}


def extract_annotation(
    parsed: rhoknp.Document, document: Document, cases: Sequence[str], allow_later: bool
) -> Annotation:
    """`allow_later` keeps arguments that stand in a later sentence, which published figures leave out."""
    # rhoknp relaxes an exophoric argument through a global table that belongs to whichever document was parsed
    # last. With the table empty, such an argument accepts just itself, in whatever order documents are read.
    cohesion.EntityManager.reset()
    base_phrases = parsed.base_phrases
    arguments = {
        (index, case): gold
        for index, base_phrase in enumerate(base_phrases)
        if document.phrases[index].is_predicate or BRIDGING in cases
        for case in cases
        if (gold := _gold_arguments(base_phrase, case, document, allow_later)).accepted
    }
    antecedents = {
        index: answers
        for index, base_phrase in enumerate(base_phrases)
        if (answers := _gold_antecedents(base_phrase)).accepted
    }
    is_tagged = any(base_phrase.rel_tags for base_phrase in base_phrases)
    return Annotation(tuple(cases), arguments, antecedents, _chains(base_phrases), is_tagged)


def _gold_arguments(base_phrase: rhoknp.BasePhrase, case: str, document: Document, allow_later: bool) -> GoldArguments:
    pas, predicate = base_phrase.pas, base_phrase.global_index
    # The order matters: asking rhoknp for near matches adds them to the plain ones for good.
    tagged = _convert_arguments(pas.get_arguments(case, relax=False), predicate, case, document, allow_later)
    relaxed = pas.get_arguments(case, relax=True, include_nonidentical=True)
    if case in _ALSO_ACCEPTED:
        relaxed = relaxed + pas.get_arguments(_ALSO_ACCEPTED[case], relax=True, include_nonidentical=True)
    # A later mention is right only where the tag itself looks ahead.
    looks_ahead = any(_is_later(argument.referent, predicate, document) for argument in tagged)
    return GoldArguments(tagged, _convert_arguments(relaxed, predicate, case, document, looks_ahead))


def _convert_arguments(
    found: Iterable[cohesion.Argument], predicate: int, case: str, document: Document, allow_later: bool
) -> tuple[Argument, ...]:
    """Leaves out other exophors, and the predicate itself."""
    arguments = []
    for argument in found:
        referent: Referent | None
        if isinstance(argument, cohesion.ExophoraArgument):
            referent = _EXOPHORS.get(argument.exophora_referent.type)
        else:
            referent = argument.base_phrase.global_index
        if referent is None or referent == predicate or (_is_later(referent, predicate, document) and not allow_later):
            continue
        arguments.append(Argument(case, referent, classify_argument(document, predicate, argument.case, referent)))
    return tuple(arguments)


def _is_later(referent: Referent, predicate: int, document: Document) -> bool:
    return isinstance(referent, int) and document.phrases[referent].sentence > document.phrases[predicate].sentence


def _speakers(entities: Iterable[cohesion.Entity]) -> list[Exophor]:
    exophors = {_EXOPHORS.get(entity.exophora_referent.type) for entity in entities if entity.exophora_referent}
    return [speaker for speaker in (Exophor.AUTHOR, Exophor.READER) if speaker in exophors]


def _gold_antecedents(base_phrase: rhoknp.BasePhrase) -> GoldAntecedents:
    def referents(include_nonidentical: bool) -> frozenset[Referent]:
        mentions = [mention.global_index for mention in base_phrase.get_coreferents(include_nonidentical)]
        speakers = _speakers(base_phrase.entities_all if include_nonidentical else base_phrase.entities)
        return frozenset([*(mention for mention in mentions if mention < base_phrase.global_index), *speakers])

    return GoldAntecedents(referents(False), referents(True))


def _chains(base_phrases: Sequence[rhoknp.BasePhrase]) -> tuple[Entity, ...]:
    """A phrase that the tags put in several chains stays in the first, so that chains never overlap."""
    chains = []
    taken: set[int] = set()
    for base_phrase in base_phrases:
        if base_phrase.global_index not in taken:
            phrases = {mention.global_index for mention in base_phrase.get_coreferents(include_self=True)} - taken
            taken |= phrases
            speaker = next(iter(_speakers(base_phrase.entities)), None)
            if len(phrases) > 1 or speaker:
                chains.append(Entity(tuple(sorted(phrases)), speaker))
    return tuple(chains)
