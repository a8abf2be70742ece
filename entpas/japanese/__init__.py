"""Japanese coreference and predicate-argument structure (Shibata and Kurohashi 2018)."""
