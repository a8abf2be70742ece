"""A LangChain `TextSplitter` whose chunks of Japanese each stand alone. It needs the extra `langchain`."""

from pathlib import Path

from langchain_text_splitters import TextSplitter

from entpas.japanese.views.chunks import DEFAULT_SIZE
from entpas.loading import load_japanese
from entpas.pretrained import DEFAULT_MODEL


class EntpasTextSplitter(TextSplitter):
    def __init__(self, chunk_size: int = DEFAULT_SIZE, model: Path | str = DEFAULT_MODEL) -> None:
        super().__init__(chunk_size=chunk_size, chunk_overlap=0)
        self._analyzer = load_japanese(model)

    def split_text(self, text: str) -> list[str]:
        return [chunk["text"] for chunk in self._analyzer(text).chunks(self._chunk_size)]
