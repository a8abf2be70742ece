"""Train skip-gram vectors of a corpus's lemmas, and print them in word2vec's text format."""

from argparse import ArgumentParser, Namespace

from entpas.commands import options
from entpas.japanese.knp import parse_document


def add_arguments(parser: ArgumentParser) -> None:
    options.add_corpus(parser)
    for flag, default, meaning in (
        ("--dim", 100, "the size of a vector"),
        ("--epochs", 20, "passes over the corpus"),
        ("--min-count", 2, "leave out rarer lemmas"),
    ):
        parser.add_argument(flag, type=options.positive_integer, default=default, help=f"{meaning} ({default})")


def run(args: Namespace) -> None:
    from entpas.japanese.resources.vectors import train_vectors  # imports numpy

    vectors = train_vectors(map(parse_document, options.corpus_of(args)), args.dim, args.epochs, args.min_count)
    print(len(vectors), args.dim)
    for lemma in vectors.index_to_key:
        print(lemma, *(f"{value:.5f}" for value in vectors[lemma]))
