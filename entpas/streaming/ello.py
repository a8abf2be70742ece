"""The work of `entpas ello`: Spanish documents to text in one of the output formats."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import tee
from typing import Any

from entpas.ello.document import Document
from entpas.ello.palinka.writing import CORPUS_END, CORPUS_START, document_element
from entpas.ello.views.concordance import concordance_header, concordance_rows
from entpas.ello.views.html import spanish_section
from entpas.ello.views.marked_text import render_marked_text
from entpas.io.json_lines import dump_line
from entpas.io.units import Unit
from entpas.loading import load_ello
from entpas.streaming.tasks import Task, in_batches
from entpas.views.page import PAGE_END, page_start

OUTPUTS = ("text", "json", "xml", "csv", "html")


class ElloTask(Task):
    """`model_arguments` are those of `load`, and `output` is one of OUTPUTS."""

    def __init__(
        self,
        model_arguments: Mapping[str, Any],
        output: str = "json",
        delimiter: str = ",",
        load: Callable[..., Any] = load_ello,
    ) -> None:
        self._model_arguments, self._output, self._delimiter = model_arguments, output, delimiter
        self._load = load
        self._columns: tuple[str, ...] = ()
        if output == "html":
            self.header, self.footer = page_start(), PAGE_END
        elif output == "xml":
            self.header, self.footer = CORPUS_START, CORPUS_END
        elif output == "csv":
            self.header = concordance_header(delimiter)

    def preview(self, units: Iterator[Unit]) -> Iterator[Unit]:
        """A concordance has the columns of the first documents."""
        if self._output != "csv":
            return units
        first, units = tee(units)
        self._columns = tuple(dict.fromkeys(key for unit in next(in_batches(first), []) for key in unit.columns))
        self.header = concordance_header(self._delimiter, self._columns)
        return units

    @cached_property
    def _resolver(self) -> Any:
        return self._load(**self._model_arguments)

    def convert(self, documents: Sequence[Document]) -> Iterable[str]:
        return map(self._render, documents, self._resolver.resolve(documents))

    def _render(self, given: Document, found: Document) -> str:
        if self._output == "json":
            return dump_line(self._resolver.to_record(found.to_json(), found.fields))
        if self._output == "csv":
            return concordance_rows(found, self._delimiter, self._columns)
        if self._output == "xml":
            return document_element(found)
        if self._output == "html":
            return spanish_section(found, given.occurrences)
        return render_marked_text(found)
