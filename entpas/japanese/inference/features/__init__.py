"""A Document as arrays. Training and running both take them from here."""
