import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor, nn

from entpas.japanese.dataset_readers.dependency_paths import FIRST_WORD, PADDING
from entpas.japanese.modules.batch import DocumentBatch, Encoding
from entpas.japanese.modules.pair_features.pair_feature import PairFeature
from entpas.japanese.modules.questions import Questions

_LENGTH_GROUPS = (6, 9, 13, 18, 25, 35)


@PairFeature.register("path")
class PathFeature(PairFeature):
    """Reads the words from an argument to its predicate, along the dependencies. Zero across sentences."""

    def __init__(self, encoder: Seq2SeqEncoder) -> None:
        super().__init__()
        if encoder.is_bidirectional():
            raise ConfigurationError("the path encoder must read in one direction")
        self.encoder = encoder
        self.direction_words = nn.Parameter(0.1 * torch.randn(FIRST_WORD, encoder.get_input_dim()))

    def get_output_dim(self) -> int:
        return self.encoder.get_output_dim()

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        if batch.paths is None or batch.path_rows is None:
            raise ConfigurationError("the path clue needs a reader with `paths`")
        num_documents, num_paths, _ = batch.paths.shape
        # (documents, FIRST_WORD + words, word_dim)
        words = torch.cat([self.direction_words.expand(num_documents, -1, -1), encoding.words], dim=1)
        offsets = torch.arange(num_documents, device=words.device)[:, None, None] * words.size(1)
        steps = (batch.paths + offsets).flatten(0, 1)  # (documents * paths, steps)
        lengths = (batch.paths != PADDING).sum(dim=2).flatten()  # (documents * paths,)
        # Padding follows the state that is read, so it needs no mask. On a CPU, padded groups of like length are
        # much faster to train than one packed sequence.
        groups = torch.bucketize(lengths, lengths.new_tensor([0, *_LENGTH_GROUPS]))
        encoded = words.new_zeros(len(steps), self.get_output_dim())
        for group in groups[groups > 0].unique():
            (rows,) = (groups == group).nonzero(as_tuple=True)
            inputs = nn.functional.embedding(steps[rows, : int(lengths[rows].max())], words.flatten(0, 1))
            states = self.encoder(inputs, None)  # (rows, longest, output_dim)
            encoded = encoded.index_put((rows,), states[torch.arange(len(rows)), lengths[rows] - 1])
        return nn.functional.embedding(
            questions.select(batch.path_rows) + questions.documents[:, None] * num_paths, encoded
        )
