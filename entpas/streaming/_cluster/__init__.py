"""Runs a Task over a Ray cluster, with one model to an actor.

The underscore keeps `allennlp --include-package entpas` from importing it, and so from needing Ray.
"""
