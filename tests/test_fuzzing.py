"""Any input gives a result, or the project's own error with its place. FUZZ_EXAMPLES sets how many are tried."""

import os
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entpas.ello import corpus
from entpas.ello.palinka import write_palinka
from entpas.errors import InputError
from entpas.io.sources import Source
from entpas.io.units import to_the_fault
from entpas.japanese import inputs
from entpas.japanese.analysis import Analysis
from entpas.japanese.knp import parse_annotated, split_text, write_knp
from tests.ello.support import DEV as SPANISH
from tests.japanese.knp.test_dialects import as_knp_tab, as_kyoto_4
from tests.support import knp_text, sample

KNP = knp_text("cat") + knp_text("ship")
JAPANESE_LINES = '{"id": 1, "text": "猫"}\n{"knp": "* -1D\\n+ -1D\\na a a b 1 c 1 * 0 * 0\\nEOS"}\n' * 3
SPANISH_LINE = '{"text": "Sí. Por ello", "pronoun": [8, 12], "antecedent": [0, 2], "relation": "causal"}\n'
ROWS = "id,text,year\n" + '1,"Sí, ""nevó"".\nPor ello",2020\n' * 8
# Each is too long for `damaged` to delete all of its documents.
SEEDS = {
    "knp": (inputs, "knp", KNP),
    "kyoto 4": (inputs, "knp", as_kyoto_4(KNP)),
    "knp -tab": (inputs, "knp", as_knp_tab(KNP)),
    "jumanpp": (inputs, "jumanpp", "\n".join(line for line in KNP.splitlines() if line[0] not in "*+")),
    "japanese lines": (inputs, "jsonl", JAPANESE_LINES),
    "spanish lines": (corpus, "jsonl", SPANISH_LINE * 3),
    "array": (corpus, "json", f"[{SPANISH_LINE},{SPANISH_LINE},{SPANISH_LINE}]"),
    "csv": (corpus, "csv", ROWS),
    "tsv": (corpus, "tsv", ROWS.replace(",", "\t")),
    "xml": (corpus, "xml", SPANISH.read_text(encoding="utf-8")),
}
FIRST_CHARACTERS = {
    **dict.fromkeys(["knp", "kyoto 4", "knp -tab", "jumanpp"], [sample(name)[0].text[:2] for name in ("cat", "ship")]),
    "japanese lines": ["猫", "a"] * 3,
    **dict.fromkeys(["spanish lines", "array"], ["Sí"] * 3),
    **dict.fromkeys(["csv", "tsv"], ["Sí"] * 8),
    "xml": ["".join(document.itertext())[:2] for document in ElementTree.parse(SPANISH).iter("DOCUMENT")],
}
BOUNDARIES = {
    **dict.fromkeys(["knp", "jumanpp"], re.compile(rb"S-ID:ship.*\n")),
    **dict.fromkeys(["jsonl", "json"], re.compile(rb"\n")),
    **dict.fromkeys(["csv", "tsv"], re.compile(rb"2020\n")),
    "xml": re.compile(rb"</DOCUMENT>"),
}
TRICKY = [
    *' \n\r\t\0"<>&/\\*+@#=-09[]{}:;\u2028\ufeff²',
    "EOS\n",
    "\nEOS\n",
    "-1",
    "9" * 5000,
    "null",
    "NIL",
    "# S-ID:",
]
SNIPPETS = st.sampled_from([snippet.encode() for snippet in TRICKY]) | st.binary(max_size=3)


@st.composite
def damaged(draw, content):
    for _ in range(draw(st.integers(1, 4))):
        start, other = (draw(st.integers(0, len(content))) for _ in range(2))
        copied = content[other : other + draw(st.integers(0, 80))]
        end = start + draw(st.sampled_from([0, 1, 3, 40]))
        content = content[:start] + draw(SNIPPETS | st.just(copied)) + content[end:]
    return content


def use(loaded):
    if isinstance(loaded, inputs.Input):
        if loaded.knp:
            [again] = split_text(write_knp(loaded.knp, Analysis(loaded.document, (), ())))
            assert parse_annotated(again)[0].phrases == loaded.document.phrases
            parse_annotated(loaded.knp)
    else:
        assert "".join(write_palinka([loaded])).endswith("</CORPUS>\n")


def read(seed, content):
    """The texts of the documents that load, and the errors of the others."""
    language, file_format, _ = SEEDS[seed]
    texts, errors = [], []
    for unit in to_the_fault(language.split_source(Source("in", content=content), file_format)):
        try:
            loaded = unit.load()
            use(loaded)
            texts.append((loaded.document if language is inputs else loaded).text)
        except InputError as error:
            errors.append(error)
    return texts, errors


@pytest.mark.parametrize("seed", SEEDS)
def test_sound_input(seed):
    texts, errors = read(seed, SEEDS[seed][2].encode())
    assert ([text[:2] for text in texts], errors) == (FIRST_CHARACTERS[seed], [])


@pytest.mark.parametrize("seed", SEEDS)
@settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)))
@given(data=st.data())
def test_damaged_input_is_read_or_refused_and_spoils_nothing_before_it(seed, data):
    """The first document is kept whole, with the line that shows where it ends."""
    content = SEEDS[seed][2].encode()
    boundary = BOUNDARIES[SEEDS[seed][1]].search(content).end()
    texts, errors = read(seed, content[:boundary] + data.draw(damaged(content[boundary:])))
    assert texts[:1] == read(seed, content)[0][:1] != []
    assert [error for error in errors if not (error.source and error.line)] == []


@pytest.mark.parametrize("seed", SEEDS)
@settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)) // 3)
@given(data=st.data())
def test_input_that_is_damaged_anywhere_is_not_passed_over(seed, data):
    content = SEEDS[seed][2].encode()
    texts, errors = read(seed, data.draw(damaged(content)))
    assert texts or errors
    assert [error for error in errors if not (error.source and error.line)] == []
