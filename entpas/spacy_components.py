"""spaCy components, which its entry points find. They work by character offsets, so any tokeniser will do."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import minibatch

from entpas.ello.document import Document
from entpas.ello.lexicon import choose_pronouns
from entpas.loading import load_ello, load_japanese
from entpas.pretrained import DEFAULT_ELLO_MODEL, DEFAULT_MODEL

if TYPE_CHECKING:
    from entpas.japanese.result import Result

_PREFIX = "entpas_"
_BATCH_SIZE = 256


class _Component:
    """Puts each result in `doc.spans`, as groups named `entpas_KIND_N`. Their `attrs` have what is no span."""

    kinds: tuple[str, ...]

    def __init__(self, model: Any) -> None:
        self._model = model

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        """Reads `batch_size` documents ahead, and no more."""
        own_groups = tuple(_PREFIX + kind for kind in self.kinds)
        for batch in minibatch(docs, batch_size or _BATCH_SIZE):
            for doc, result in zip(batch, self._model([doc.text for doc in batch]), strict=True):
                for name in [name for name in doc.spans if name.startswith(own_groups)]:
                    del doc.spans[name]
                self._annotate(doc, result)
                yield doc

    def _annotate(self, doc: Doc, result: Any) -> None:
        raise NotImplementedError


class JapaneseComponent(_Component):
    """Says what the JSON output says, with each phrase as the span of its whole name."""

    kinds = ("chain", "predicate", "bridging", "utterance")

    def _annotate(self, doc: Doc, result: "Result") -> None:
        record = result.to_json()
        for number, (entity, details) in enumerate(zip(result.entities, record["entities"], strict=True), start=1):
            mentions = [("MENTION", _mention_span(result, phrase)) for phrase in result.names.distinct_mentions(entity)]
            _add_group(doc, f"chain_{number}", mentions, _without(details, "phrases", "probabilities"))
        for number, predicate in enumerate(record["predicates"], start=1):
            spans = _argument_spans(result, "PREDICATE", predicate["phrase"], predicate["arguments"])
            arguments = [_without(argument, "phrase") for argument in predicate["arguments"]]
            _add_group(doc, f"predicate_{number}", spans, _without(predicate, "phrase") | {"arguments": arguments})
        for number, bridge in enumerate(record["bridging"], start=1):
            spans = _argument_spans(result, "NOUN", bridge["phrase"], [bridge["anchor"]])
            _add_group(doc, f"bridging_{number}", spans, {"arguments": [_without(bridge["anchor"], "phrase")]})
        for number, utterance in enumerate(record["utterances"], start=1):
            spans, attrs = [("UTTERANCE", tuple(utterance["span"]))], {}
            for role in ("speaker", "addressee"):
                attrs[role] = (voice := utterance[role]) and _without(voice, "phrase")
                if voice and voice["phrase"] is not None:
                    spans.append((role.upper(), _name_span(result, voice["phrase"])))
            _add_group(doc, f"utterance_{number}", spans, attrs)


def _argument_spans(
    result: "Result", label: str, phrase: int, arguments: Sequence[dict[str, Any]]
) -> list[tuple[str, tuple[int, int]]]:
    spans = [(label, result.document.phrases[phrase].content_span)]
    for argument in arguments:
        if argument["phrase"] is not None:
            spans.append((argument["case"], _name_span(result, argument["phrase"])))
    return spans


def _name_span(result: "Result", phrase: int) -> tuple[int, int]:
    return result.names.of_phrase(phrase).span or result.document.phrases[phrase].content_span


def _mention_span(result: "Result", phrase: int) -> tuple[int, int]:
    """The chain of 花子 is hers alone, even where she stands in 太郎と花子."""
    return result.names.mentions.alone(phrase).span or result.document.phrases[phrase].content_span


def _without(details: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in details.items() if key not in keys}


class ElloComponent(_Component):
    """Makes a group of each occurrence."""

    kinds = ("ello",)

    def _annotate(self, doc: Doc, result: Document) -> None:
        parts = ("pronoun", "antecedent", "connective")
        for number, occurrence in enumerate(result.occurrences, start=1):
            spans = [(part.upper(), getattr(occurrence, part)) for part in parts if getattr(occurrence, part)]
            _add_group(doc, f"ello_{number}", spans, _without(occurrence.to_json(), *parts))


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
    default_config={
        "model": DEFAULT_ELLO_MODEL,
        "cuda_device": -1,
        "demonstratives": False,
        "relatives": False,
        "min_probability": 0.0,
    },
    assigns=["doc.spans"],
)
def make_ello(
    nlp: Language,
    name: str,
    model: str,
    cuda_device: int,
    demonstratives: bool,
    relatives: bool,
    min_probability: float,
) -> ElloComponent:
    return ElloComponent(load_ello(model, cuda_device, choose_pronouns(demonstratives, relatives), min_probability))
