"""Users' files in and out, for either language."""
