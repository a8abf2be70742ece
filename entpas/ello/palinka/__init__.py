"""PALinkA XML in the scheme of section 2.1.1, in and out."""

from entpas.ello.palinka.reading import parse_palinka, read_palinka
from entpas.ello.palinka.writing import write_palinka

__all__ = ["parse_palinka", "read_palinka", "write_palinka"]
