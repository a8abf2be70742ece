"""Who did what to whom, when a text leaves it unsaid. Importing this package does not import torch."""

__version__ = "0.1.0"
