"""An Analysis as users get it, with its views at hand."""

from dataclasses import dataclass, field
from functools import cached_property

import rhoknp

from entpas.japanese.analysis import Analysis
from entpas.japanese.knp.formatting import format_document
from entpas.japanese.knp.writing import write_knp
from entpas.japanese.names import Names
from entpas.japanese.views.html import japanese_section
from entpas.japanese.views.restored import render_restored
from entpas.views.page import notebook_view


@dataclass(frozen=True)
class Result(Analysis):
    resolved_threshold: float = field(default=0.8, compare=False)
    """The least probability of an answer that resolved text writes in. Each model has its own."""

    @classmethod
    def of(cls, analysis: Analysis, resolved_threshold: float = 0.8) -> "Result":
        return cls(analysis.document, analysis.structures, analysis.entities, analysis.links, resolved_threshold)

    @cached_property
    def names(self) -> Names:
        """The whole names: `names.of(argument.referent).text`, or `names.of_entity(entity).text`."""
        return Names(self)

    def to_knp(self) -> str:
        """The document in KNP format, with the analysis as `<rel>` tags."""
        return write_knp(format_document(self.document), self)

    def to_rhoknp(self) -> rhoknp.Document:
        """The same as a rhoknp `Document`."""
        return rhoknp.Document.from_knp(self.to_knp())

    def restored(self) -> str:
        """The text with the omitted arguments written in, in brackets."""
        return render_restored(self)

    def _repr_html_(self) -> str:
        return notebook_view(japanese_section(self))
