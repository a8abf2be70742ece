"""The work of `entpas analyze`: Japanese inputs to text in one of the output formats."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from entpas.io.json_lines import dump_line
from entpas.japanese.analysis import Analysis
from entpas.japanese.annotation import Annotation
from entpas.japanese.inputs import Input
from entpas.japanese.knp import parse_annotated, write_knp
from entpas.japanese.knp.formatting import format_document
from entpas.japanese.views.html import japanese_section
from entpas.japanese.views.restored import render_restored
from entpas.japanese.views.tree import render_tree
from entpas.loading import load_japanese
from entpas.streaming.tasks import Task
from entpas.views.page import PAGE_END, page_start

if TYPE_CHECKING:
    from entpas.zoo.japanese.predictor import JapanesePredictor

OUTPUTS = ("tree", "restored", "json", "knp", "html")


class JapaneseTask(Task):
    def __init__(self, model: Mapping[str, Any], output: str = "json", colour: bool = False) -> None:
        """`model` has the arguments of `load_japanese`."""
        self._model, self._output, self._colour = model, output, colour
        if output == "html":
            self.header, self.footer = page_start(), PAGE_END

    @cached_property
    def _predictor(self) -> "JapanesePredictor":
        return load_japanese(**self._model)

    def convert(self, documents: Sequence[Input]) -> Iterable[str]:
        return map(self._render, documents, self._predictor.analyze(each.document for each in documents))

    def _render(self, source: Input, analysis: Analysis) -> str:
        if self._output == "json":
            return dump_line(self._predictor.to_record(analysis.to_json(), source.fields))
        if self._output == "knp":
            return write_knp(source.knp or format_document(analysis.document), analysis)
        if self._output == "html":
            return japanese_section(analysis, self._gold(source))
        if self._output == "restored":
            return render_restored(analysis).removesuffix("\n") + "\n"
        return render_tree(analysis, self._colour)

    def _gold(self, source: Input) -> Annotation | None:
        if source.knp and any("<rel " in line.text for each in source.knp.sentences for line in each.lines):
            return parse_annotated(source.knp, self._predictor.cases)[1]
        return None
