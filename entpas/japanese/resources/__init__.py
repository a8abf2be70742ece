"""What the models know beyond a document: synonyms, selectional preferences and word vectors."""
