"""Train and export a tiny model of each kind into fixtures/archives, with its answers, for every later release to load.

Run it in the checkout when a model or a format version is added. It never replaces a file.
"""

import json
import shutil
import string
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from allennlp.commands.train import train_model

sys.path.insert(0, str(Path(__file__).parent.parent))

import entpas.plugin  # noqa: E402, F401
from entpas.runtime import model_file  # noqa: E402
from entpas.zoo import named_model  # noqa: E402
from entpas.zoo.export import export  # noqa: E402
from tests.support import NOUNS, config, frozen_answers, tiny_encoder  # noqa: E402

FOLDER = Path("fixtures/archives")
ENCODER = FOLDER / "encoder"
SCENES = "fixtures/japanese/sample/scenes.jsonl"
ARCHIVES = FOLDER / f"format-{named_model.FORMAT_VERSION}"
EXPORTS = FOLDER / f"exported-{model_file.FORMAT_VERSION}"
BITS = {"fast": 32, "speakers": 32, "accurate": 8, "chunker": 32, "parser": 32, "span": 32, "ello_fast": 32}

PAPER = "lemma_dim:: 6, tag_dim:: 2, num_filters:: 3, hidden_dim:: 6"
TINY_ENCODER = f"encoder:: '{ENCODER}'"
WORDS = "hidden_size: 4, num_layers: 1, dropout: 0"
DOCUMENT = f"hidden_dim:: 8, model+: {{ encoder+: {{ document_encoder+: {{ input_size: 8, {WORDS} }}"
SETTINGS = {
    "base": PAPER,
    "entity_cr": PAPER,
    "joint": PAPER,
    "fast": f"lemma_dim:: 6, {DOCUMENT}, word_encoder+: {{ {WORDS} }} }} }}",
    "speakers": f"lemma_dim:: 6, {DOCUMENT}, word_encoder+: {{ {WORDS} }} }} }}, train_data_path: '{SCENES}'",
    "accurate": f"{TINY_ENCODER}, tuning+:: {{ rank: 2, bfloat16: false }}, {DOCUMENT} }} }}",
    "chunker": f"lemma_dim:: 6, model+: {{ sentence_ends: true, encoder+: {{ {WORDS} }} }}",
    "parser": f"""lemma_dim:: 6,
        model+: {{ arc_dim: 8, word_encoder+: {{ {WORDS} }}, phrase_encoder+: {{ input_size: 8, {WORDS} }} }}""",
    "sacre": TINY_ENCODER,
    "span": f"""{TINY_ENCODER}, tuning+:: {{ rank: 2, num_layers: 1 }},
        model+: {{ hidden_dim: 8, encoder+: {{ input_size: 8, {WORDS} }} }}""",
    "ello_fast": f"model+: {{ hidden_dim: 8, encoder+: {{ input_size: 8, {WORDS} }} }}",
}
SHARED = """{
    validation_data_path: self.train_data_path,
    trainer+: { num_epochs: 30, optimizer+: { lr: 0.01 } },
}"""


def save_answers(model: Path) -> None:
    answers = json.dumps(frozen_answers(model), ensure_ascii=False)
    model.with_name(f"{model.name.partition('.')[0]}.json").write_text(answers + "\n", encoding="utf-8")


def forget_folder(exported: Path) -> None:
    """An export notes where its encoder was on this machine. The tests find it by its path in the checkout."""
    parts = model_file.read_parts(exported)
    manifest = json.loads(parts[model_file.MANIFEST])
    if manifest["encoder"]:
        del manifest["encoder"]["hub"]["folder"]
        exported.write_bytes(model_file.pack_parts(parts | {model_file.MANIFEST: json.dumps(manifest).encode()}))


def main() -> None:
    if not ENCODER.exists():
        ENCODER.mkdir(parents=True)
        letters = sorted(set(NOUNS.read_text(encoding="utf-8") + string.ascii_letters + "áéíóúñ.,") - set(" \n"))
        tiny_encoder(ENCODER, [*letters, *(f"##{letter}" for letter in letters)])
    ARCHIVES.mkdir(exist_ok=True)
    EXPORTS.mkdir(exist_ok=True)
    for name, settings in SETTINGS.items():
        if not (archive := ARCHIVES / f"{name}.tar.gz").exists():
            with TemporaryDirectory() as run:
                train_model(config("fast" if name == "speakers" else name, f"{SHARED} + {{ {settings} }}"), run)
                shutil.copy(Path(run) / "model.tar.gz", archive)
            save_answers(archive)
        if name in BITS and not (exported := EXPORTS / f"{name}.entpas").exists():
            export(archive, exported, BITS[name])
            forget_folder(exported)
            save_answers(exported)


if __name__ == "__main__":
    main()
