"""The shipped models: NAME.tar.gz, described by NAME.json in the model-card format of allennlp-models."""

import json
from pathlib import Path
from typing import Any

from entpas.errors import ModelError

DEFAULT_MODEL = "fast"
DEFAULT_ELLO_MODEL = "ello"

_FOLDER = Path(__file__).parent


def model_cards() -> dict[str, dict[str, Any]]:
    """As plain JSON, since AllenNLP's `ModelCard` imports torch and turns `archive_file` into a URL."""
    return {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in sorted(_FOLDER.glob("*.json"))}


def find_archive(model: Path | str) -> Path:
    """`model` is the name of a shipped model, or the path of an archive."""
    cards = model_cards()
    if isinstance(model, str) and model.lower() in cards:
        return _FOLDER / cards[model.lower()]["model_usage"]["archive_file"]
    if not Path(model).exists():
        raise ModelError(f"{model} is neither a file nor a shipped model ({', '.join(cards)})")
    return Path(model)


def find_model(model: Path | str) -> Path:
    """The file that runs when a user names `model`."""
    return find_archive(model)
