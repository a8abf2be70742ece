"""An Analysis as users get it, with its views at hand."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import rhoknp

from entpas.errors import SettingError
from entpas.japanese.analysis import Analysis
from entpas.japanese.forms import Form, find_forms
from entpas.japanese.knp.formatting import format_document
from entpas.japanese.knp.writing import write_knp
from entpas.japanese.names import Names
from entpas.japanese.views import script
from entpas.japanese.views.chunks import DEFAULT_SIZE, make_chunks
from entpas.japanese.views.html import japanese_section
from entpas.japanese.views.json import full_json
from entpas.japanese.views.resolved import Change, Resolved, resolve
from entpas.japanese.views.restored import render_restored
from entpas.japanese.views.table import COLUMNS, table_rows
from entpas.japanese.views.translatable import PERSON_THRESHOLD, make_translatable
from entpas.views.csv import Cell
from entpas.views.page import notebook_view


@dataclass(frozen=True)
class Result(Analysis):
    resolved_threshold: float = field(default=0.8, compare=False)
    """The least probability of an answer that resolved text writes in. Each model has its own."""
    person_threshold: float = field(default=PERSON_THRESHOLD, compare=False)
    """The same for the "I" and "you" of translatable text."""

    @classmethod
    def of(cls, analysis: Analysis, *thresholds: float) -> "Result":
        answers = analysis.structures, analysis.entities, analysis.links, analysis.utterances
        return cls(analysis.document, *answers, *thresholds)

    @cached_property
    def names(self) -> Names:
        """The whole names: `names.of(argument.referent).text`, or `names.of_entity(entity).text`."""
        return Names(self)

    @cached_property
    def forms(self) -> list[Form]:
        """The lemma, negation, voice, mood and oblique phrases of each of `predicates`."""
        return find_forms(self.document, self.predicates, self.names.mentions)

    def to_json(self, threshold: float | None = None) -> dict[str, Any]:
        """What `--output json` writes, but for the model's name and the input's own fields."""
        return full_json(self, self.names, self._resolve(threshold))

    def to_rows(self) -> list[dict[str, Cell]]:
        """The rows of `--output csv`, one a predicate, as `pandas.DataFrame` takes them."""
        return [dict(zip(COLUMNS, row, strict=True)) for row in table_rows(self, self.names)]

    def to_knp(self) -> str:
        """The document in KNP format, with the analysis as `<rel>` tags."""
        return write_knp(format_document(self.document), self)

    def to_rhoknp(self) -> rhoknp.Document:
        """The same as a rhoknp `Document`."""
        return rhoknp.Document.from_knp(self.to_knp())

    def restored(self) -> str:
        """The text with the omitted arguments written in, in brackets."""
        return render_restored(self, self.names)

    def resolved(self, threshold: float | None = None) -> str:
        """The text with names for pronouns and with omitted arguments written in, so that each sentence stands alone.

        Only answers at least as likely as `threshold` are used. By default it is the model's `resolved_threshold`.
        """
        return self._resolve(threshold).text

    def changes(self, threshold: float | None = None) -> tuple[Change, ...]:
        """What `resolved` writes, with the offsets in both texts."""
        return self._resolve(threshold).changes

    def translatable(self, threshold: float | None = None) -> str:
        """As `resolved`, but with "I" for the speaker or the writer, and "you" for the addressee or the reader."""
        return self._make_translatable(threshold).text

    def to_script(self, threshold: float | None = None) -> list[dict[str, Cell]]:
        """The rows of `--output script`: each utterance and each stretch of narration."""
        rows = script.script_rows(self, self.names, self._make_translatable(threshold))
        return [dict(zip(script.COLUMNS, row, strict=True)) for row in rows]

    def chunks(self, size: int = DEFAULT_SIZE, threshold: float | None = None) -> list[dict[str, Any]]:
        """The lines of `--output chunks`: pieces of up to `size` characters, each of which stands alone."""
        if size < 1:
            raise SettingError(f"the size of a chunk must be 1 or more, not {size!r}")
        chunks = make_chunks(self, self.names, self._resolve(threshold), size)
        return [chunk.to_json(self.document.id) for chunk in chunks]

    def _resolve(self, threshold: float | None) -> Resolved:
        return resolve(self, self.names, self.resolved_threshold if threshold is None else threshold)

    def _make_translatable(self, threshold: float | None) -> Resolved:
        thresholds = (self.resolved_threshold, self.person_threshold) if threshold is None else (threshold, threshold)
        return make_translatable(self, self.names, *thresholds)

    def _repr_html_(self) -> str:
        return notebook_view(japanese_section(self))
