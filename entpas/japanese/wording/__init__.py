"""Whole names, and where a word goes in a sentence."""
