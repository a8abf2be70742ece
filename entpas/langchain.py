"""`EntpasTextSplitter`, for LangChain. `allennlp --include-package entpas` imports this module, so LangChain is not
imported until the splitter is asked for."""

from typing import Any

from entpas.errors import import_extra


def __getattr__(name: str) -> Any:
    if name != "EntpasTextSplitter":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_extra("entpas._langchain", "langchain").EntpasTextSplitter
