"""Loads a model archive without trusting it.

AllenNLP's loader unpacks any path, runs the config as Jsonnet, imports any class that it names, and may unpickle
anything. So it is given a copy of the parts that it needs, once they are checked.
"""

import json
import re
import shutil
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from allennlp.models.archival import CONFIG_NAME, Archive, load_archive

from entpas.archives.config import check_config
from entpas.archives.weights import read_weights
from entpas.errors import EntpasError, ModelError
from entpas.named_model import check_format

WEIGHTS_NAME = "weights.th"
_PART = re.compile(r"config\.json|weights\.th|vocabulary/\w[\w.-]*")


def load_checked(path: Path, cuda_device: int = -1) -> Archive:
    with unpacked(path) as folder:
        return load_archive(folder, cuda_device)


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """A temporary folder with the checked parts of an archive, or of the folder of a training run."""
    with TemporaryDirectory(prefix="entpas-") as name:
        folder = Path(name)
        try:
            _unpack(path / "model.tar.gz" if path.is_dir() else path, folder)
            check_format(read_weights(folder / WEIGHTS_NAME))
            config = check_config(json.loads((folder / CONFIG_NAME).read_bytes()))
            (folder / CONFIG_NAME).write_text(json.dumps(config), encoding="ascii")
            yield folder
        except EntpasError:
            raise
        except Exception as error:  # tar, gzip, JSON, pickle, torch and AllenNLP each have errors of their own
            raise ModelError(f"{path}: cannot load this as a model archive: {error}") from error


def _unpack(path: Path, folder: Path) -> None:
    (folder / "vocabulary").mkdir()
    try:
        with tarfile.open(path, "r:gz") as archive:
            for member in archive:
                if member.isfile() and _PART.fullmatch(member.name) and (content := archive.extractfile(member)):
                    with open(folder / member.name, "wb") as copy:
                        shutil.copyfileobj(content, copy)
    except (EOFError, tarfile.TarError) as error:
        raise ValueError(f"it is cut short, or no .tar.gz file ({error})") from error
    if missing := [part for part in (CONFIG_NAME, WEIGHTS_NAME) if not (folder / part).exists()]:
        raise ValueError(f"it has no {missing[0]}")
