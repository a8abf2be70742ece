"""Take the stops out of some texts, and score the sentence ends that the chunker finds again, as a Markdown table."""

from argparse import ArgumentParser
from itertools import accumulate

from markdown_table import print_row

from entpas.japanese.corpora.labelled import read_labelled
from entpas.japanese.parsing.sentence_ends import without_stops
from entpas.japanese.raw_text import RawText
from entpas.loading import load_japanese
from entpas.runtime.batching import groups_of
from entpas.tally import Tally

SENTENCES_IN_A_LINE = 4


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="JSON lines of text")
    parser.add_argument("--chunker", default="chunker")
    args = parser.parse_args()
    analyzer = load_japanese(preprocessor={"chunker": args.chunker})
    texts = [labelled.text for labelled in read_labelled(args.corpus)]
    lines = [line for text in texts for line in groups_of(without_stops(text), SENTENCES_IN_A_LINE)]
    print_row("stops and commas become", "ends", "precision", "recall", header=True)
    for name, gap in (("spaces", " "), ("nothing", "")):
        tallies = []
        for line in lines:
            sentences = [sentence.replace("、", gap).strip() + gap for sentence in line]
            [document] = analyzer.parse([RawText("line", "".join(sentences))])
            found = {phrases[0].start for phrases in document.sentences[1:]}
            tallies.append(Tally.of_sets(found, set(accumulate(map(len, sentences[:-1])))))
        total = Tally.total(*tallies)
        print_row(name, f"{total.gold:,.0f}", f"{total.precision:.3f}", f"{total.recall:.3f}")


if __name__ == "__main__":
    main()
