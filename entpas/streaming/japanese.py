"""The work of `entpas analyze`: Japanese inputs to text in one of the output formats."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from entpas.io.json_lines import dump_line
from entpas.japanese.corpora.annotation import Annotation
from entpas.japanese.corpora.corrected import END_OF_DOCUMENT
from entpas.japanese.inputs import Input
from entpas.japanese.knp import parse_annotated, write_knp
from entpas.japanese.knp.formatting import format_document
from entpas.japanese.result import Result
from entpas.japanese.views import script
from entpas.japanese.views.chunks import DEFAULT_SIZE
from entpas.japanese.views.html import japanese_section
from entpas.japanese.views.table import COLUMNS, table_rows
from entpas.japanese.views.tree import render_tree
from entpas.loading import load_japanese
from entpas.streaming.tasks import Task
from entpas.views.csv import csv_header, csv_rows
from entpas.views.page import PAGE_END, page_start

OUTPUTS = ("tree", "restored", "resolved", "translatable", "script", "chunks", "json", "csv", "knp", "html")


class JapaneseTask(Task):
    """`model_arguments` are those of `load`, and `output` is one of OUTPUTS. `threshold` is for changes."""

    def __init__(
        self,
        model_arguments: Mapping[str, Any],
        output: str = "json",
        colour: bool = False,
        delimiter: str = ",",
        threshold: float | None = None,
        chunk_size: int = DEFAULT_SIZE,
        load: Callable[..., Any] = load_japanese,
    ) -> None:
        self._model_arguments, self._output, self._colour, self._delimiter = model_arguments, output, colour, delimiter
        self._threshold, self._chunk_size, self._load = threshold, chunk_size, load
        if output in ("restored", "resolved", "translatable"):
            self.separator = END_OF_DOCUMENT + "\n"
        elif output == "script":
            self.header = csv_header(script.COLUMNS, delimiter)
        elif output == "html":
            self.header, self.footer = page_start(), PAGE_END
        elif output == "csv":
            self.header = csv_header(COLUMNS, delimiter)

    @cached_property
    def _analyzer(self) -> Any:
        return self._load(**self._model_arguments)

    def convert(self, documents: Sequence[Input]) -> Iterable[str]:
        return map(self._render, documents, self._analyzer.analyze(given.document for given in documents))

    def _render(self, given: Input, result: Result) -> str:
        if self._output == "json":
            return dump_line(self._analyzer.to_record(result.to_json(self._threshold), given.fields))
        if self._output == "csv":
            return csv_rows(table_rows(result, result.names), self._delimiter)
        if self._output == "script":
            return csv_rows((row.values() for row in result.to_script(self._threshold)), self._delimiter)
        if self._output == "chunks":
            return "".join(map(dump_line, result.chunks(self._chunk_size, self._threshold)))
        if self._output == "knp":
            return write_knp(given.knp or format_document(result.document), result)
        if self._output == "html":
            return japanese_section(result, self._gold(given))
        if self._output == "tree":
            return render_tree(result, self._colour)
        if self._output == "restored":
            text = result.restored()
        else:
            text = (result.resolved if self._output == "resolved" else result.translatable)(self._threshold)
        return text.removesuffix("\n") + "\n"

    def _gold(self, given: Input) -> Annotation | None:
        if given.knp and any("<rel " in line.text for sentence in given.knp.sentences for line in sentence.lines):
            return parse_annotated(given.knp, self._analyzer.cases)[1]
        return None
