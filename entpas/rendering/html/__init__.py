"""Self-contained HTML for either language."""

from entpas.rendering.html.japanese import japanese_section
from entpas.rendering.html.page import notebook_view, write_page
from entpas.rendering.html.spanish import spanish_section

__all__ = ["japanese_section", "notebook_view", "spanish_section", "write_page"]
