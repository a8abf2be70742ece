"""Any input gives a result, or the project's own error with its place. FUZZ_EXAMPLES sets how many are tried."""

import os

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
from tests.support import knp_text

KNP = knp_text("cat") + knp_text("ship")
SEEDS = {
    "knp": (inputs, "knp", KNP),
    "kyoto 4": (inputs, "knp", as_kyoto_4(KNP)),
    "knp -tab": (inputs, "knp", as_knp_tab(KNP)),
    "jumanpp": (inputs, "jumanpp", "\n".join(line for line in KNP.splitlines() if line[0] not in "*+")),
    "japanese lines": (
        inputs,
        "jsonl",
        '{"id": 1, "text": "猫"}\n{"knp": "* -1D\\n+ -1D\\na a a b 1 c 1 * 0 * 0\\nEOS"}',
    ),
    "spanish lines": (
        corpus,
        "jsonl",
        '{"text": "Sí. Por ello", "pronoun": [8, 12], "antecedent": [0, 2], "relation": "causal"}',
    ),
    "xml": (corpus, "xml", SPANISH.read_text(encoding="utf-8")),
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
SNIPPETS = st.sampled_from([each.encode() for each in TRICKY]) | st.binary(max_size=3)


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


@pytest.mark.parametrize("seed", SEEDS)
@settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)))
@given(data=st.data())
def test_damaged_input(seed, data):
    language, file_format, text = SEEDS[seed]
    source = Source("in", content=data.draw(damaged(text.encode())))
    errors = []
    for unit in to_the_fault(language.split_source(source, file_format)):
        try:
            use(unit.load())
        except InputError as error:
            errors.append(error)
    assert all(each.source and each.line for each in errors)
