"""Japanese that is not yet parsed."""

from dataclasses import dataclass

from entpas.japanese.document import Morpheme


@dataclass(frozen=True)
class RawText:
    id: str
    text: str
    morphemes: tuple[tuple[Morpheme, ...], ...] | None = None
    """Those of each sentence, where Juman++ has found them already."""
