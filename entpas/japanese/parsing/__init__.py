"""Raw text to a parsed Document: sentences, morphemes, base phrases and dependencies."""
