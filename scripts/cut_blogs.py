"""Print the text of the KNB blog corpus as JSON lines of three sentences each, for a student model to learn from.

The corpus is Kyoto University's and NTT's, under a BSD licence; `python -m nltk.downloader knbc` fetches it.
Its labels are not read.
"""

import json
from argparse import ArgumentParser
from itertools import groupby
from pathlib import Path

SENTENCES = 3  # as in KWDLC


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the unpacked knbc folder")
    for file in sorted((parser.parse_args().corpus / "corpus2").glob("*.tsv")):
        rows = (line.split("\t") for line in file.read_text(encoding="euc_jis_2004").splitlines())
        for article, lines in groupby(rows, key=lambda row: row[0].partition("-")[0]):
            _title, *sentences = (row[1] for row in lines)
            for start in range(len(sentences) - SENTENCES + 1):
                text = "\n".join(sentences[start : start + SENTENCES])
                print(json.dumps({"id": f"{article}-{start}", "text": text}, ensure_ascii=False))


if __name__ == "__main__":
    main()
