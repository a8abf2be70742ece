from collections.abc import Iterable, Iterator
from dataclasses import replace

from allennlp.common import JsonDict
from allennlp.common.util import lazy_groups_of
from allennlp.data import Instance
from allennlp.predictors import Predictor
from overrides import overrides

from entpas.errors import EntpasError
from entpas.japanese.analysis import Analysis
from entpas.japanese.dataset_readers.knp_reader import GOLD_FIELDS, KnpReader
from entpas.japanese.document import Document
from entpas.japanese.knp import parse_document, split_text
from entpas.json_predictor import JsonLinesPredictor


@Predictor.register("japanese")
class JapanesePredictor(JsonLinesPredictor):
    """Analyses Documents, `KnpReader`'s Instances, or JSON lines of the form `{"id": ..., "knp": ...}`."""

    _dataset_reader: KnpReader

    @property
    def cases(self) -> tuple[str, ...]:
        return self._dataset_reader.cases

    def analyze(self, documents: Iterable[Document], batch_size: int = 16) -> Iterator[Analysis]:
        for batch in lazy_groups_of(documents, batch_size):
            yield from self._analyze([self._dataset_reader.text_to_instance(document) for document in batch])

    def _analyze(self, instances: list[Instance]) -> list[Analysis]:
        inputs = [Instance({name: each[name] for name in each if name not in GOLD_FIELDS}) for each in instances]
        for instance in inputs:
            self._dataset_reader.apply_token_indexers(instance)
        return [output["analysis"] for output in self._model.forward_on_instances(inputs)]  # type: ignore[misc]

    @overrides
    def predict_instance(self, instance: Instance) -> JsonDict:
        return self.predict_batch_instance([instance])[0]

    @overrides
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        return [analysis.to_json() for analysis in self._analyze(instances)]

    @overrides
    def _json_to_instance(self, json_dict: JsonDict) -> Instance:
        if not isinstance(json_dict, dict) or not isinstance(json_dict.get("knp"), str):
            raise EntpasError('each JSON line needs "knp": the text of one document in KNP format')
        name = str(json_dict.get("id", "document"))
        found = list(split_text(json_dict["knp"], name))
        if len(found) > 1:
            raise EntpasError(f'{name}: "knp" holds {len(found)} documents; give each its own line')
        document = parse_document(found[0]) if found else Document(name, (), ())
        return self._dataset_reader.text_to_instance(replace(document, id=name) if "id" in json_dict else document)
