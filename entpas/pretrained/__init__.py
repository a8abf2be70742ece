"""The shipped models: NAME.json is an allennlp-models card, which names an archive, and NAME.entpas its export."""

import json
from pathlib import Path
from typing import Any

from entpas.errors import ModelError

DEFAULT_MODEL = "fast"
DEFAULT_ELLO_MODEL = "ello"

_FOLDER = Path(__file__).parent
REHEARSAL = _FOLDER / "rehearsal.jsonl.gz"
"""250 of the model-written, model-labelled documents that the Japanese models were trained on."""


def model_cards() -> dict[str, dict[str, Any]]:
    """As plain JSON, since AllenNLP's `ModelCard` imports torch and turns `archive_file` into a URL."""
    return {file.stem: json.loads(file.read_text(encoding="utf-8")) for file in sorted(_FOLDER.glob("*.json"))}


def find_archive(model: Path | str) -> Path:
    """`model` is the name of a shipped model, or a path, which is returned if it exists."""
    if (name := _shipped_name(model)) is not None:
        return _FOLDER / model_cards()[name]["model_usage"]["archive_file"]
    if not Path(model).exists():
        raise ModelError(f"{model} is neither a file nor a shipped model ({', '.join(model_cards())})")
    return Path(model)


def find_model(model: Path | str) -> Path:
    """The file that runs on a CPU when a user names `model`: a shipped model's export, where it has one."""
    exported = _FOLDER / f"{_shipped_name(model)}.entpas"
    return exported if exported.exists() else find_archive(model)


def _shipped_name(model: Path | str) -> str | None:
    names = [card.stem for card in _FOLDER.glob("*.json")]
    return model.lower() if isinstance(model, str) and model.lower() in names else None
