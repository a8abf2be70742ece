"""Takes a corpus of any size through a model, in either language, with nothing lost."""
