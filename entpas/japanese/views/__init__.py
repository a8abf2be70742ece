"""Views of an analysis, for people to read."""
