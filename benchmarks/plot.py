"""Draws accuracy against speed. It needs matplotlib."""

from collections.abc import Mapping
from pathlib import Path


def draw(points: Mapping[str, Mapping[str, tuple[float, float]]], file: Path) -> None:
    """`points` has a speed and an F-measure for each kind of input and each model."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    for (label, models), marker in zip(points.items(), "os", strict=False):
        axes.scatter(*zip(*models.values(), strict=True), marker=marker, label=f"from {label}")
        for model, point in models.items():
            axes.annotate(model, point, xytext=(6, -3), textcoords="offset points")
    axes.set(xscale="log", xlabel="speed, as a multiple of XLM-R base's forward pass", ylabel="zero anaphora, F")
    axes.set_xticks([1, 2, 5, 10, 20], labels=["1", "2", "5", "10", "20"])
    axes.margins(0.15)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(file, dpi=120)
