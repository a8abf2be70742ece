"""Views of a resolved document, for people to read."""
