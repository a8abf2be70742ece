"""`entpas score`, as a function."""

import json
import subprocess
import sys
from collections.abc import Iterable
from statistics import mean, stdev

Measures = dict[str, dict[str, float]]


def score(corpus: str, ids: str, model: str, *flags: str) -> Measures:
    arguments = ["score", corpus, "--ids", ids, "--model", model, "--output", "json", *flags]
    result = subprocess.run([sys.executable, "-m", "entpas", *arguments], stdout=subprocess.PIPE, check=False)
    if result.returncode:
        sys.exit(result.returncode)
    return json.loads(result.stdout)


def mean_and_sigma(figures: Iterable[float]) -> str:
    figures = list(figures)
    return f"{mean(figures):.3f}" + (f" ± {stdev(figures):.3f}" if len(figures) > 1 else "")
