"""Time `entpas analyze`, with its default settings, beside the bare forward pass of XLM-R base on two threads.

A model is timed from reading a file to writing JSON, less the time that the command takes for one sentence. A light
model reads the whole corpus. The baseline and the others read a random sample of it, and are compared by the character.
"""

import json
import random
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from markdown_table import print_row
from measuring import Cost, apart, run_python, seconds
from plot import draw
from scoring import score

from entpas.japanese.analysis import Analysis
from entpas.japanese.document import Document
from entpas.japanese.knp import KnpDocument, parse_document, read_corpus, write_knp
from entpas.loading import is_light

ENCODER = "FacebookAI/xlm-roberta-base"
SENTENCE = "太郎はパンを買って食べた。"
BATCH_SIZE = 16

Corpus = list[tuple[KnpDocument, Document]]


def time_baseline(texts: list[str]) -> float:
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(2)
    tokenizer, model = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    texts = sorted(texts, key=lambda text: len(tokenizer.tokenize(text)))
    starts = range(0, len(texts), BATCH_SIZE)
    batches = [tokenizer(texts[start : start + BATCH_SIZE], padding=True, return_tensors="pt") for start in starts]
    with torch.inference_mode():
        model(**batches[0])
        return seconds(lambda: [model(**batch).pooler_output for batch in batches])


def cold_start(*arguments: str) -> Cost:
    return Cost(*map(median, zip(*(run_python(*arguments) for _ in range(3)), strict=True)))


def measure_cold_start(models: list[str]) -> dict[str, float]:
    """The seconds that each model takes for one sentence."""
    print_row("cold start", "seconds", "times the import", "peak MB", header=True)
    baseline, peak, _ = cold_start("-W", "ignore", "-c", "import allennlp.models")
    print_row("`import allennlp.models`", f"{baseline:.1f}", "1", f"{peak:,.0f}")
    starts = {}
    for model in models:
        starts[model], peak, _ = cold_start("-m", "entpas", "analyze", "--model", model, "--text", SENTENCE)
        print_row(f"one sentence, `{model}`", f"{starts[model]:.2f}", f"{starts[model] / baseline:.2f}", f"{peak:,.0f}")
    return starts


def write_input(corpus: Corpus, file: Path) -> None:
    with open(file, "w", encoding="utf-8") as stream:
        for knp, document in corpus:
            if file.suffix == ".knp":
                stream.write(write_knp(knp, Analysis(document, (), ())))
            else:
                stream.write(json.dumps({"id": document.id, "text": document.text}) + "\n")


def count_characters(corpus: Corpus) -> int:
    return sum(len(document.text) for _, document in corpus)


def measure_throughput(corpus: Corpus, sample: Corpus, starts: dict[str, float], folder: Path) -> dict[str, float]:
    """Each model's multiple of the baseline, from raw text."""
    print_row("system", "input", "documents a second", "times the baseline", "peak MB of a process", header=True)
    taken, peak, _ = apart(time_baseline, [document.text for _, document in sample])
    baseline = count_characters(sample) / taken
    print_row("baseline", "subwords", f"{len(sample) / taken:.1f}", "1", f"{peak:,.0f}")
    ratios = {}
    for model, start in starts.items():
        part = corpus if is_light(model) else sample
        for label, file in (("KNP", folder / "input.knp"), ("raw text", folder / "input.jsonl")):
            write_input(part, file)
            taken, peak, _ = run_python("-m", "entpas", "analyze", str(file), "--model", model, "--output", "json")
            ratios[model] = count_characters(part) / (taken - start) / baseline
            print_row(f"`{model}`", label, f"{len(part) / (taken - start):.1f}", f"{ratios[model]:.1f}", f"{peak:,.0f}")
    return ratios


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="KWDLC's knp folder")
    parser.add_argument("ids", help="the list of a split's documents")
    parser.add_argument("models", nargs="+", metavar="MODEL")
    parser.add_argument("--sample", type=int, default=300, metavar="N", help="documents for the slow systems")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw accuracy against speed, with matplotlib")
    args = parser.parse_args()
    if args.plot and not find_spec("matplotlib"):
        parser.error("--plot needs: pip install matplotlib")
    starts = measure_cold_start(args.models)
    print()
    corpus = [(knp, parse_document(knp)) for knp in read_corpus(args.corpus, args.ids)]
    sample = random.Random(0).sample(corpus, min(args.sample, len(corpus)))
    with TemporaryDirectory() as folder:
        ratios = measure_throughput(corpus, sample, starts, Path(folder))
    if args.plot:
        scores = {model: score(args.corpus, model, "--ids", args.ids, "--raw")["zar"]["f1"] for model in ratios}
        draw({model: (ratio, scores[model]) for model, ratio in ratios.items()}, args.plot)


if __name__ == "__main__":
    main()
