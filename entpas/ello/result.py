"""A resolved Document as users get it, with its view at hand."""

from entpas.ello.document import Document
from entpas.ello.views.html import spanish_section
from entpas.views.page import notebook_view


class Result(Document):
    """A `Document` whose occurrences are a model's. A notebook shows it as `--output html` does."""

    @classmethod
    def of(cls, document: Document) -> "Result":
        return cls(**vars(document))

    def _repr_html_(self) -> str:
        return notebook_view(spanish_section(self))
