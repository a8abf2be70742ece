"""`entpas score`, as a function."""

import json
import subprocess
import sys
from collections.abc import Iterable
from statistics import mean, stdev
from typing import Any

Measures = dict[str, Any]


def score(corpus: str, model: str, *flags: str) -> Measures:
    arguments = ["score", corpus, "--model", model, "--output", "json", *flags]
    result = subprocess.run([sys.executable, "-m", "entpas", *arguments], stdout=subprocess.PIPE, check=False)
    if result.returncode:
        sys.exit(result.returncode)
    return json.loads(result.stdout)


def mean_and_sigma(figures: Iterable[float]) -> str:
    figures = list(figures)
    return f"{mean(figures):.3f}" + (f" ± {stdev(figures):.3f}" if len(figures) > 1 else "")
