"""`allennlp train`, as a function."""

import json
import os
import subprocess
import sys
from pathlib import Path


def train(config: str, folder: Path, variables: dict[str, str], seed: int | None = None) -> str:
    """Goes on with a run that was interrupted, and leaves a finished one as it is. Returns the folder."""
    if not (folder / "model.tar.gz").exists():
        command = [sys.executable, "-m", "allennlp", "train", config, "-s", str(folder)]
        if seed is not None:
            command += ["-o", json.dumps(dict.fromkeys(("random_seed", "numpy_seed", "pytorch_seed"), seed))]
        recover = ["--recover"] if folder.exists() else []
        subprocess.run(command + recover, env=os.environ | variables, stdout=2, check=True)
    return str(folder)
