"""The gold tags of a parsed document, as an Annotation. What is accepted follows cohesion-tools."""

from collections.abc import Iterable, Sequence

import rhoknp
from rhoknp import cohesion

from entpas.japanese.analysis import BRIDGING, Argument, Entity, Exophor, Referent, classify_argument
from entpas.japanese.annotation import Annotation, GoldAntecedents, GoldArguments
from entpas.japanese.document import Document

_EXOPHORS = {cohesion.ExophoraReferentType(exophor.value): exophor for exophor in Exophor}
# 判ガ is the subject of a copula whose noun has a subject of its own, and ノ？ an anchor that the noun can do without.
_ALSO_ACCEPTED = {"ガ": "判ガ", BRIDGING: "ノ？"}


def extract_annotation(parsed: rhoknp.Document, document: Document, cases: Sequence[str]) -> Annotation:
    # rhoknp relaxes an exophoric argument through a global table that belongs to whichever document was parsed
    # last. With the table empty, such an argument accepts just itself, in whatever order documents are read.
    cohesion.EntityManager.reset()
    sources = parsed.base_phrases
    arguments = {
        (index, case): gold
        for index, source in enumerate(sources)
        if document.phrases[index].is_predicate or BRIDGING in cases
        for case in cases
        if (gold := _gold_arguments(source, case, document)).accepted
    }
    antecedents = {
        index: answers for index, source in enumerate(sources) if (answers := _gold_antecedents(source)).accepted
    }
    is_tagged = any(source.rel_tags for source in sources)
    return Annotation(tuple(cases), arguments, antecedents, _chains(sources), is_tagged)


def _gold_arguments(source: rhoknp.BasePhrase, case: str, document: Document) -> GoldArguments:
    # The order matters: asking rhoknp for near matches adds them to the plain ones for good.
    tagged = _convert_arguments(source.pas.get_arguments(case, relax=False), source.global_index, case, document)
    relaxed = source.pas.get_arguments(case, relax=True, include_nonidentical=True)
    if case in _ALSO_ACCEPTED:
        relaxed = relaxed + source.pas.get_arguments(_ALSO_ACCEPTED[case], relax=True, include_nonidentical=True)
    return GoldArguments(tagged, _convert_arguments(relaxed, source.global_index, case, document))


def _convert_arguments(
    sources: Iterable[cohesion.Argument], predicate: int, case: str, document: Document
) -> tuple[Argument, ...]:
    """Leaves out other exophors, the predicate itself and phrases of later sentences."""
    arguments = []
    for source in sources:
        referent: Referent | None
        if isinstance(source, cohesion.ExophoraArgument):
            referent = _EXOPHORS.get(source.exophora_referent.type)
        else:
            referent = source.base_phrase.global_index
            if referent == predicate or document.phrases[referent].sentence > document.phrases[predicate].sentence:
                continue
        if referent is not None:
            arguments.append(Argument(case, referent, classify_argument(document, predicate, source.case, referent)))
    return tuple(arguments)


def _speakers(entities: Iterable[cohesion.Entity]) -> list[Exophor]:
    exophors = {_EXOPHORS.get(entity.exophora_referent.type) for entity in entities if entity.exophora_referent}
    return [speaker for speaker in (Exophor.AUTHOR, Exophor.READER) if speaker in exophors]


def _gold_antecedents(source: rhoknp.BasePhrase) -> GoldAntecedents:
    def referents(include_nonidentical: bool) -> frozenset[Referent]:
        mentions = [mention.global_index for mention in source.get_coreferents(include_nonidentical)]
        speakers = _speakers(source.entities_all if include_nonidentical else source.entities)
        return frozenset([*(mention for mention in mentions if mention < source.global_index), *speakers])

    return GoldAntecedents(referents(False), referents(True))


def _chains(sources: Sequence[rhoknp.BasePhrase]) -> tuple[Entity, ...]:
    """A phrase that the tags put in several chains stays in the first, so that chains never overlap."""
    chains = []
    taken: set[int] = set()
    for source in sources:
        if source.global_index not in taken:
            phrases = {mention.global_index for mention in source.get_coreferents(include_self=True)} - taken
            taken |= phrases
            speaker = next(iter(_speakers(source.entities)), None)
            if len(phrases) > 1 or speaker:
                chains.append(Entity(tuple(sorted(phrases)), speaker))
    return tuple(chains)
