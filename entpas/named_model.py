from collections.abc import Mapping
from typing import Any, Optional

from allennlp.data import Vocabulary
from allennlp.models import Model


class NamedModel(Model):
    """The base of every model here.

    # Parameters

    name, version : what JSON output calls the model. By default its registered name, and no version.
    """

    def __init__(
        self, vocab: Vocabulary, name: Optional[str] = None, version: Optional[str] = None, **kwargs: Any
    ) -> None:
        super().__init__(vocab, **kwargs)
        registered = (each for each in Model.list_available() if Model.resolve_class_name(each)[0] is type(self))
        self.identity = {"name": name or next(registered, type(self).__name__), "version": version}

    def load_state_dict(self, state_dict: Mapping[str, Any], *_: Any, **__: Any) -> Any:
        """Always strict: AllenNLP's loader overlooks any missing weight once a model holds a transformer."""
        return super().load_state_dict(state_dict, strict=True)  # type: ignore[arg-type]
