"""Self-contained HTML for either language."""

from entpas.rendering.html.japanese import japanese_section
from entpas.rendering.html.page import PAGE_END, notebook_view, page_start
from entpas.rendering.html.spanish import spanish_section

__all__ = ["japanese_section", "notebook_view", "spanish_section", "page_start", "PAGE_END"]
