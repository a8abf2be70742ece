"""Who did what to whom, when a text leaves it unsaid. Importing this package does not import torch."""

from entpas.loading import load_ello, load_japanese

__all__ = ["load_ello", "load_japanese"]
__version__ = "0.3.0"
