from collections import defaultdict
from collections.abc import Iterable, Iterator

from entpas.japanese.analysis import Analysis, Argument, Referent, name_referent
from entpas.japanese.annotation import Annotation
from entpas.japanese.scoring.comparison import compare_antecedents, compare_arguments
from entpas.views.section import Mark, render_section

_NONE = "(none)"


def japanese_section(analysis: Analysis, gold: Annotation | None = None) -> str:
    document = analysis.document
    errors = sorted(_errors(analysis, gold)) if gold and gold.is_tagged else None
    corrections = defaultdict(list)
    for index, question, _, expected in errors or ():
        corrections[index].append(f"✗ {question}: gold is {expected}")

    def describe(argument: Argument) -> str:
        name = name_referent(document, argument.referent)
        return f"{argument.case}  {name}  {argument.probability:.2f}" + ("  omitted" if argument.kind.is_zero else "")

    predicates = {predicate.phrase: predicate.arguments for predicate in analysis.structures}
    marks = [
        Mark(document.phrases[phrase].content_span, f"m{phrase}", chain=chain)
        for chain, entity in enumerate(analysis.entities)
        for phrase in entity.phrases
    ]
    for index, phrase in enumerate(document.phrases):
        arguments = predicates.get(index, ())
        tip = [*map(describe, arguments)] or ["no arguments"] * (index in predicates)
        links = [(f"p{each.referent}", each.case) for each in arguments if isinstance(each.referent, int)]
        marks.append(Mark(phrase.span, f"p{index}", None, tip + corrections[index], links, bool(corrections[index])))
    legend = [
        " = ".join(name_referent(document, each) for each in (entity.exophor, *entity.phrases) if each is not None)
        for entity in analysis.entities
    ]
    rows = None if errors is None else [[document.phrases[phrase].text, *cells] for phrase, *cells in errors]
    return render_section(document.id, "ja", document.text, marks, legend, rows)


def _errors(analysis: Analysis, gold: Annotation) -> Iterator[tuple[int, str, str, str]]:
    """The phrase, the question, what was found and what was expected."""

    def names(referents: Iterable[Referent]) -> str:
        return "、".join(sorted({name_referent(analysis.document, each) for each in referents})) or _NONE

    def argument_name(argument: Argument | None) -> str:
        return f"{names([argument.referent])} ({argument.kind.value})" if argument else _NONE

    for mention in compare_antecedents(analysis, gold):
        if not mention.is_right:
            yield mention.mention, "antecedent", names(mention.found), names(mention.expected)
    for each in compare_arguments(analysis, gold):
        if not each.is_right:
            yield each.predicate, each.case, argument_name(each.found), argument_name(each.expected)
