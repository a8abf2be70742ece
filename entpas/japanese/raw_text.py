"""Japanese that is not yet parsed."""

from dataclasses import dataclass, field

from entpas.japanese.document import Morpheme
from entpas.reading.blocks import Prose


@dataclass(frozen=True)
class RawText:
    id: str
    text: str
    morphemes: tuple[tuple[Morpheme, ...], ...] | None = None
    """Those of each sentence, where Juman++ has found them already."""
    prose: Prose | None = field(default=None, compare=False, repr=False)
    """What its format says is to be read, where it is not plain text."""
