"""SudachiDict, for its synonyms and its normalised spellings. Only training needs it."""

from typing import Any

from entpas.errors import import_extra


def load_sudachi_dictionary() -> Any:
    import_extra("sudachidict_small", "train")
    return import_extra("sudachipy", "train").Dictionary(dict="small")
