"""Time Japanese models beside the bare forward pass of XLM-R base, on the same documents and two threads.

Each is timed in a process of its own, from reading a file to writing JSON, after a warm-up on other documents.
With --jobs 2, each is timed in two processes of one thread, which share the documents.
"""

import json
import os
from argparse import ArgumentParser
from functools import partial
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Barrier

from markdown_table import print_row
from measuring import Cost, run_python, seconds, side_by_side
from plot import draw
from scoring import score

from entpas.io.sources import Source
from entpas.japanese.analysis import Analysis
from entpas.japanese.inputs import split_source
from entpas.japanese.knp import KnpDocument, parse_document, read_corpus, write_knp
from entpas.streaming.japanese import JapaneseTask
from entpas.streaming.tasks import in_batches
from entpas.streaming.workers import tune_process

ENCODER = "FacebookAI/xlm-roberta-base"
SENTENCE = "太郎はパンを買って食べた。"
INPUTS = {"KNP": ("knp", ()), "raw text": ("jsonl", ("--raw",))}  # the format, and the flags that score it
WARM_UP = 16  # documents, which are then left out, so that no cache has seen the timed ones


def time_baseline(folder: Path, ready: Barrier) -> float:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()

    def prepare(name: str) -> list:
        lines = (folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        texts = sorted((json.loads(line)["text"] for line in lines), key=lambda text: len(tokenizer.tokenize(text)))
        return [tokenizer(texts[at : at + 16], padding=True, return_tensors="pt") for at in range(0, len(texts), 16)]

    warm_up, timed = prepare("warm-up"), prepare("timed")
    with torch.inference_mode():
        model(**warm_up[0])
        ready.wait()
        return seconds(lambda: [model(**batch).pooler_output for batch in timed])


def time_model(model: str, file_format: str, folder: Path, ready: Barrier) -> float:
    tune_process()  # as the command does
    task = JapaneseTask({"model": model})

    def run(name: str) -> None:
        with open(folder / "out.jsonl", "w", encoding="utf-8") as out:
            for batch in in_batches(split_source(Source(str(folder / f"{name}.{file_format}")), file_format)):
                out.writelines(task(batch))  # a failure is no string, and so an error

    run("warm-up")
    ready.wait()
    return seconds(lambda: run("timed"))


def cold_start(*arguments: str) -> Cost:
    return Cost(*map(median, zip(*(run_python(*arguments) for _ in range(3)), strict=True)))


def write_inputs(documents: list[KnpDocument], folder: Path, name: str) -> None:
    pairs = [(knp, parse_document(knp)) for knp in documents]
    bare = (write_knp(knp, Analysis(document, (), ())) for knp, document in pairs)
    lines = (json.dumps({"id": document.id, "text": document.text}) + "\n" for _, document in pairs)
    (folder / f"{name}.knp").write_text("".join(bare), encoding="utf-8")
    (folder / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


def measure_throughput(corpus: str, ids: str, models: list[str], jobs: int) -> dict[str, dict[str, float]]:
    """Each model's multiple of the baseline, by input."""
    ratios: dict[str, dict[str, float]] = {label: {} for label in INPUTS}
    documents = list(read_corpus(corpus, ids))
    warm_up, timed = documents[:WARM_UP], documents[WARM_UP:]
    with TemporaryDirectory() as name:
        folders = [Path(name, str(job)) for job in range(jobs)]
        for job, folder in enumerate(folders):
            folder.mkdir()
            write_inputs(warm_up, folder, "warm-up")
            write_inputs(timed[job::jobs], folder, "timed")
        print_row("system", "input", "documents a second", "times the baseline", "peak MB", header=True)
        baseline, peak = side_by_side(time_baseline, folders)
        print_row("baseline", "subwords", f"{len(timed) / baseline:.1f}", "1", f"{peak:,.0f}")
        for model, (label, (file_format, _)) in product(models, INPUTS.items()):
            taken, peak = side_by_side(partial(time_model, model, file_format), folders)
            ratio = ratios[label][model] = baseline / taken
            print_row(f"`{model}`", label, f"{len(timed) / taken:.1f}", f"{ratio:.1f}", f"{peak:,.0f}")
    return ratios


def measure_cold_start(models: list[str]) -> None:
    print_row("cold start", "seconds", "times the import", "peak MB", header=True)
    baseline, peak = cold_start("-W", "ignore", "-c", "import allennlp.models")
    print_row("`import allennlp.models`", f"{baseline:.1f}", "1", f"{peak:,.0f}")
    for model in models:
        taken, peak = cold_start("-m", "entpas", "analyze", "--model", model, "--text", SENTENCE)
        print_row(f"one sentence, `{model}`", f"{taken:.1f}", f"{taken / baseline:.2f}", f"{peak:,.0f}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="KWDLC's knp folder")
    parser.add_argument("ids", help="the list of the split's documents")
    parser.add_argument("models", nargs="+", metavar="MODEL")
    parser.add_argument("--jobs", type=int, choices=(1, 2), default=1, help="processes, which share the two threads")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw accuracy against speed, with matplotlib")
    args = parser.parse_args()
    if args.plot and not find_spec("matplotlib"):
        parser.error("--plot needs: pip install matplotlib")
    os.environ["OMP_NUM_THREADS"] = str(2 // args.jobs)
    ratios = measure_throughput(args.corpus, args.ids, args.models, args.jobs)
    if args.jobs == 1:
        print()
        measure_cold_start(args.models)
    if args.plot:
        points = {
            label: {
                model: (ratio, score(args.corpus, args.ids, model, *flags)["zar"]["f1"])
                for model, ratio in ratios[label].items()
            }
            for label, (_, flags) in INPUTS.items()
        }
        draw(points, args.plot)


if __name__ == "__main__":
    main()
