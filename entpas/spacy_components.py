"""spaCy components, which its entry points find. They work by character offsets, so any tokeniser will do."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from entpas.ello.document import Document
from entpas.ello.pronouns import ELLO, NEUTER_PRONOUNS
from entpas.japanese.analysis import Analysis, Argument
from entpas.loading import load_ello, load_japanese
from entpas.pretrained import DEFAULT_ELLO_MODEL, DEFAULT_MODEL

_PREFIX = "entpas_"


class _Component:
    """Puts each result in `doc.spans`, as groups named `entpas_KIND_N`. Their `attrs` have what is no span."""

    kinds: tuple[str, ...]

    def __init__(self, predictor: Any) -> None:
        self._predictor = predictor

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        to_read, to_fill = tee(docs)
        for doc, result in zip(to_fill, self._predictor(each.text for each in to_read), strict=True):
            for name in [name for name in doc.spans if name.startswith(tuple(_PREFIX + each for each in self.kinds))]:
                del doc.spans[name]
            self._annotate(doc, result)
            yield doc

    def _annotate(self, doc: Doc, result: Any) -> None:
        raise NotImplementedError


class JapaneseComponent(_Component):
    kinds = ("chain", "predicate", "bridging")

    def _annotate(self, doc: Doc, result: Analysis) -> None:
        document = result.document
        for number, entity in enumerate(result.entities, start=1):
            mentions = [("MENTION", document.name_span(phrase)) for phrase in entity.phrases]
            _add_group(doc, f"chain_{number}", mentions, {"exophor": entity.to_json()["exophor"]})
        for number, predicate in enumerate(result.predicates, start=1):
            self._add_arguments(doc, f"predicate_{number}", "PREDICATE", result, predicate.phrase, predicate.arguments)
        for number, bridge in enumerate(result.bridging, start=1):
            self._add_arguments(doc, f"bridging_{number}", "NOUN", result, bridge.phrase, [bridge.anchor])

    @staticmethod
    def _add_arguments(
        doc: Doc, name: str, label: str, result: Analysis, phrase: int, arguments: Sequence[Argument]
    ) -> None:
        document = result.document
        spans = [(label, document.phrases[phrase].content_span)]
        spans += [
            (each.case, document.name_span(each.referent)) for each in arguments if isinstance(each.referent, int)
        ]
        details = [{key: value for key, value in each.to_json().items() if key != "phrase"} for each in arguments]
        _add_group(doc, name, spans, {"arguments": details})


class ElloComponent(_Component):
    kinds = ("ello",)

    def _annotate(self, doc: Doc, result: Document) -> None:
        for number, each in enumerate(result.occurrences, start=1):
            named = {"PRONOUN": each.pronoun, "ANTECEDENT": each.antecedent, "CONNECTIVE": each.connective}
            labels = {key: value for key, value in each.to_json().items() if key.upper() not in named}
            _add_group(doc, f"ello_{number}", [(label, span) for label, span in named.items() if span], labels)


def _add_group(doc: Doc, name: str, labelled: Sequence[tuple[str, tuple[int, int]]], attrs: dict[str, Any]) -> None:
    """A span grows to whole tokens."""
    spans = [cast(Span, doc.char_span(*span, label=label, alignment_mode="expand")) for label, span in labelled]
    doc.spans[_PREFIX + name] = SpanGroup(doc, name=_PREFIX + name, spans=spans, attrs=attrs)


@Language.factory(
    "entpas_japanese",
    default_config={"model": DEFAULT_MODEL, "cuda_device": -1, "preprocessor": {}},
    assigns=["doc.spans"],
)
def make_japanese(nlp: Language, name: str, model: str, cuda_device: int, preprocessor: dict) -> JapaneseComponent:
    return JapaneseComponent(load_japanese(model, cuda_device, preprocessor))


@Language.factory(
    "entpas_ello",
    default_config={"model": DEFAULT_ELLO_MODEL, "cuda_device": -1, "demonstratives": False},
    assigns=["doc.spans"],
)
def make_ello(nlp: Language, name: str, model: str, cuda_device: int, demonstratives: bool) -> ElloComponent:
    return ElloComponent(load_ello(model, cuda_device, NEUTER_PRONOUNS if demonstratives else ELLO))
