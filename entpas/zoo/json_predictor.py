"""What the predictors of both languages share."""

import json

from allennlp.common import JsonDict
from allennlp.data import Instance
from allennlp.predictors import Predictor
from overrides import overrides

from entpas.errors import EntpasError
from entpas.io.json_lines import Record, dump_line
from entpas.io.sources import without_byte_order_mark


class JsonLinesPredictor(Predictor):
    """Reads lines as users save them, and writes readable UTF-8, which AllenNLP's own Predictor escapes.

    A subclass predicts batches, of JSON and of Instances.
    """

    @staticmethod
    def _as_record(fields: JsonDict) -> Record:
        if not isinstance(fields, dict):
            raise EntpasError('each JSON line needs a string as its "text"')
        return Record(str(fields.get("id", "text")), fields, line=None)

    @overrides
    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    @overrides
    def predict_instance(self, instance: Instance) -> JsonDict:
        return self.predict_batch_instance([instance])[0]

    @overrides
    def load_line(self, line: str) -> JsonDict:
        try:
            return json.loads(without_byte_order_mark(line))
        except json.JSONDecodeError as error:
            problem = f"{line.strip()[:60]!r} is not JSON ({error.msg}); for a corpus file, add --use-dataset-reader"
            raise EntpasError(problem) from error

    @overrides
    def dump_line(self, outputs: JsonDict) -> str:
        return dump_line(outputs) if outputs else ""
