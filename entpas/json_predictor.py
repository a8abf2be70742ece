import json

from allennlp.common import JsonDict
from allennlp.predictors import Predictor
from overrides import overrides

from entpas.errors import EntpasError


class JsonLinesPredictor(Predictor):
    """Reads lines as users save them, and writes readable UTF-8, which AllenNLP's own Predictor escapes."""

    @overrides
    def load_line(self, line: str) -> JsonDict:
        try:
            return json.loads(line.removeprefix("\ufeff"))
        except json.JSONDecodeError as error:
            problem = f"{line.strip()[:60]!r} is not JSON ({error.msg}); for a corpus file, add --use-dataset-reader"
            raise EntpasError(problem) from error

    @overrides
    def dump_line(self, outputs: JsonDict) -> str:
        return json.dumps(outputs, ensure_ascii=False) + "\n"
