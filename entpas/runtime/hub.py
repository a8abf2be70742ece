"""Finds an encoder on the Hugging Face hub or in a folder, and tells whether it is the one that a model knows."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import xxhash
from huggingface_hub import snapshot_download, try_to_load_from_cache

from entpas.errors import ModelError

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"


class _Pin(NamedTuple):
    revision: str
    checksum: str


_PINS = {
    "FacebookAI/xlm-roberta-base": _Pin("e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", "003606da935154b4"),
    "FacebookAI/xlm-roberta-large": _Pin("c23d21b0620b635a76227c604d44e43a9f0ee389", "c7520ace9a404faf"),
}
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*", re.ASCII)
_SMALL_FILES = ["*config.json", "*tokens*.json", "*.index.json", TOKENIZER, "vocab.*", "merges.txt", "*.model"]
_TOKENIZER_FILES = (TOKENIZER, "vocab.txt", "vocab.json", "*.model")
_WEIGHT_FILES = ("model*.safetensors", "pytorch_model*.bin")  # the better first


def find_encoder(name: str, revision: str | None = None, checksum: str | None = None) -> Path:
    """The folder with an encoder's files. One that is in the cache needs no network call.

    Given the `checksum` that a model was trained with, other files are refused. XLM-R is pinned.
    """
    if (pin := _PINS.get(name)) and revision in (None, pin.revision):
        revision, checksum = pin.revision, checksum or pin.checksum
    folder = Path(name) if Path(name).is_dir() else _from_hub(name, revision)
    if not _is_complete(folder):
        raise ModelError(f"cannot get the encoder {name}: its folder lacks its weights or its tokenizer")
    if checksum and checksum_of(folder) != checksum:
        raise wrong_encoder(name, folder)
    return folder


def find_own_encoder(folder: Path, name: str, model: Path) -> Path:
    """An exported model's encoder that was in `folder`, and was called `name` in training. The hub is not asked."""
    for place in (folder, model.parent / folder.name, Path(name)):
        if _is_complete(place):
            return place.absolute()
    raise ModelError(f"{model}: its encoder is no longer in {folder}; put that folder back, or beside this file")


def checksum_of(folder: Path) -> str:
    """Of every byte of the weights and the tokenizer. A gigabyte takes a fraction of a second."""
    files = [*_weight_files(folder), *folder.glob(TOKENIZER)]
    return _checksum(tuple((file, file.stat().st_size, file.stat().st_ctime_ns) for file in files))


def wrong_encoder(name: str, folder: Path) -> ModelError:
    return ModelError(
        f"the encoder {name} in {folder} is not the one that this model was trained with: it is damaged, or another "
        "revision. If it is in the Hugging Face cache, delete its models--… folder there, and it is downloaded again"
    )


@lru_cache
def _checksum(files: tuple[tuple[Path, int, int], ...]) -> str:
    digest = xxhash.xxh3_64()
    for path, *_ in files:
        with open(path, "rb") as file:
            while block := file.read(2**19):
                digest.update(block)
    return digest.hexdigest()


def _weight_files(folder: Path) -> list[Path]:
    return next(filter(None, (sorted(folder.glob(pattern)) for pattern in _WEIGHT_FILES)), [])


def _is_complete(folder: Path) -> bool:
    return bool(_weight_files(folder)) and any(any(folder.glob(pattern)) for pattern in _TOKENIZER_FILES)


def _from_hub(name: str, revision: str | None) -> Path:
    if not _HUB_NAME.fullmatch(name):
        raise ModelError(f"cannot get the encoder {name}: there is no such folder{_looked_in(name)}")
    try:
        folder = _cached(name, revision) or _download(name, revision)
    except Exception as error:  # Each version of the hub's client raises the errors of other HTTP libraries.
        if isinstance(error, OSError) and error.filename:  # The fault is this machine's, such as a full disk.
            problem = f"cannot keep the encoder {name} in {error.filename}: {error.strerror}"
            raise ModelError(f"{problem}. Set HF_HOME to a folder that you may write to") from error
        raise _cannot_get(name) from error
    if not _is_complete(folder):  # With no connection, the client gives whatever part of it the cache has.
        raise _cannot_get(name)
    return folder


def _cached(name: str, revision: str | None) -> Path | None:
    config = try_to_load_from_cache(name, "config.json", revision=revision)
    return Path(config).parent if isinstance(config, str) and _is_complete(Path(config).parent) else None


def _download(name: str, revision: str | None) -> Path:
    """The weights come last, so a folder that has them has the rest."""
    folder = Path(snapshot_download(name, revision=revision, allow_patterns=_SMALL_FILES))
    for pattern in _WEIGHT_FILES:
        if not _weight_files(folder):
            snapshot_download(name, revision=revision, allow_patterns=pattern)
    return folder


def _cannot_get(name: str) -> ModelError:
    as_folder = "" if name in _PINS else f" If it is a folder, there is none of that name{_looked_in(name)}."
    return ModelError(
        f"cannot get the encoder {name}.{as_folder} An encoder of the hub is downloaded from huggingface.co on first "
        "use: check its name and your connection, or copy another machine's Hugging Face cache here and set HF_HOME "
        "to it"
    )


def _looked_in(name: str) -> str:
    return "" if Path(name).is_absolute() else f" in {Path.cwd()}"
