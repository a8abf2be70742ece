"""Draws accuracy against speed. It needs matplotlib."""

from collections.abc import Mapping
from pathlib import Path


def draw(points: Mapping[str, tuple[float, float]], file: Path) -> None:
    """`points` has a speed and an F-measure for each model."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.scatter(*zip(*points.values(), strict=True))
    for model, point in points.items():
        axes.annotate(model, point, xytext=(6, -3), textcoords="offset points")
    axes.set(xscale="log", xlabel="speed, as a multiple of XLM-R base's forward pass", ylabel="zero anaphora, F")
    axes.set_xticks([2, 5, 10, 20, 30], labels=["2", "5", "10", "20", "30"])
    axes.margins(0.15)
    axes.grid(alpha=0.3)
    figure.savefig(file, dpi=120)
