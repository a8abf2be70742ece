"""Clues about a target and a candidate that come from the text and its parse.

A scorer takes any set of clues, by name, in Jsonnet. String match, sentence distance and the path are the paper's.
"""

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder
from torch import Tensor, arange, nn

from entpas.japanese.document import DEPENDENCY_TYPES
from entpas.japanese.inference.candidates import FIRST_PHRASE
from entpas.japanese.inference.features.dependency_paths import FIRST_WORD, PADDING
from entpas.japanese.inference.features.markers import MARKERS
from entpas.japanese.inference.features.string_match import StringMatch
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, Questions
from entpas.zoo.japanese.modules.pair_layer import PairFeature


@PairFeature.register("string_match")
class StringMatchFeature(PairFeature):
    """Exact and partial matches between a mention and an earlier one."""

    def get_output_dim(self) -> int:
        return len(StringMatch._fields)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        return questions.narrow_phrases(questions.select(batch.string_matches))


@PairFeature.register("sentence_distance")
class SentenceDistanceFeature(PairFeature):
    """How many sentences back the candidate is: 0, 1, 2, or 3 and more."""

    def __init__(self, buckets: int = 4) -> None:
        super().__init__()
        self._buckets = buckets

    def get_output_dim(self) -> int:
        return self._buckets

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        distances = questions.select(batch.sentences)[:, None] - questions.of_candidates(batch.sentences)
        return distances.clamp(max=self._buckets - 1)[:, :, None] == arange(self._buckets, device=distances.device)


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
            encoded = encoded.index_put((rows,), states[torch.arange(len(rows)), lengths[rows] - 1].to(encoded.dtype))
        own_paths = questions.narrow_phrases(questions.select(batch.path_rows))
        return nn.functional.embedding(own_paths + questions.documents[:, None] * num_paths, encoded)


_RELATIONS = 5
_DISTANCE_BOUNDS = (-2, -1, 1, 2, 4, 8)


@PairFeature.register("dependency")
class DependencyFeature(PairFeature):
    """How the two stand in the parse, and how many phrases apart. The paper has no such clue.

    It shows coreference the appositions and the X is Y sentences, which no string match finds.
    """

    def get_output_dim(self) -> int:
        return _RELATIONS + 2 * len(DEPENDENCY_TYPES) + len(_DISTANCE_BOUNDS)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        target, target_head = questions.phrases[:, None], questions.select(batch.heads)[:, None]  # (questions, 1)
        heads_of_heads = batch.heads.gather(1, batch.heads.clamp(min=0)).masked_fill(batch.heads < 0, -1)
        # (questions, phrases)
        heads, grandparents = questions.of_candidates(batch.heads), questions.of_candidates(heads_of_heads)
        positions = questions.candidates(batch)
        is_child = heads == target
        is_sibling = (heads == target_head) & (heads >= 0)
        is_uncle = (heads == questions.select(heads_of_heads)[:, None]) & (heads >= 0)
        relations = [is_child, positions == target_head, is_sibling, grandparents == target, is_uncle]
        # (questions, phrases, dependency types)
        types = batch.dependencies[:, :, None] == arange(len(DEPENDENCY_TYPES), device=heads.device)
        types = questions.of_candidates(types)
        distances = (target - positions)[:, :, None] <= target.new_tensor(_DISTANCE_BOUNDS)
        return torch.cat([torch.stack(relations, dim=2), types, types & is_child[:, :, None], distances], dim=2)


@PairFeature.register("markers")
class MarkersFeature(PairFeature):
    """The markers of the candidate, of the target, and of the target's dependants. The paper has no such clue.

    Each pair is scored alone, so only this shows which of a predicate's cases other phrases already fill.
    """

    def get_output_dim(self) -> int:
        return 4 * len(MARKERS)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        markers = questions.of_candidates(batch.markers)  # (questions, phrases, markers)
        dependants = markers & (questions.of_candidates(batch.heads) == questions.phrases[:, None])[:, :, None]
        counts = self._count_in_dependants(batch, questions)[:, None]  # (questions, 1, markers)
        others = (counts > 1) | ((counts > 0) & ~dependants)
        return torch.cat([markers, dependants, questions.select(batch.markers)[:, None].expand_as(markers), others], 2)

    def describe_outside(self, batch: DocumentBatch, questions: Questions) -> Tensor:
        target = questions.select(batch.markers)  # (questions, markers)
        nothing = torch.zeros_like(target)
        features = torch.cat([nothing, nothing, target, self._count_in_dependants(batch, questions) > 0], dim=1)
        return features[:, None].expand(-1, FIRST_PHRASE, -1)

    @staticmethod
    def _count_in_dependants(batch: DocumentBatch, questions: Questions) -> Tensor:
        """Shape: (questions, markers)"""
        is_child = batch.heads[:, None] == batch.positions[:, None]  # (documents, phrases, phrases)
        return questions.select(is_child.float() @ batch.markers.float())


_ROLE_MARKERS = [MARKERS.index(marker) for marker in ("topic", "が", "を", "は")]


@PairFeature.register("salience")
class SalienceFeature(PairFeature):
    """How much the text is about the candidate: its place, its repeats, and the topics since. Not in the paper."""

    def get_output_dim(self) -> int:
        return 7 + 3 * len(_ROLE_MARKERS)

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        words, mentions = batch.word_keys, batch.is_mention
        # (documents, phrases, phrases)
        repeats = (words[:, :, None] == words[:, None]) & mentions[:, :, None] & mentions[:, None]
        is_root = (batch.heads < 0) & batch.phrase_mask
        roles = batch.markers[:, :, _ROLE_MARKERS].float()  # (documents, phrases, role markers)
        num_repeats = repeats.float().sum(dim=2)
        by_phrase = [
            batch.sentences == 0,
            is_root,
            is_root.gather(1, batch.heads.clamp(min=0)) & ~is_root,
            num_repeats > 1,
            num_repeats > 2,
            (repeats & (batch.positions < batch.positions[:, None])).any(dim=2),
        ]
        fixed = torch.cat([torch.stack(by_phrase, dim=2), repeats.float() @ roles > 0], dim=2)
        so_far = roles.cumsum(dim=1)  # (documents, phrases, role markers)
        between = questions.select(so_far - roles)[:, None] - questions.of_candidates(so_far)
        same_as_target = questions.of_candidates(words) == questions.select(words)[:, None]
        clues = [questions.of_candidates(fixed), between > 0, between > 1, same_as_target[:, :, None]]
        return torch.cat(clues, dim=2)


@PairFeature.register("affinity")
class AffinityFeature(PairFeature):
    """Some learnt dot products of the two phrases. They cost far less than a hidden layer as wide."""

    def __init__(self, phrase_dim: int, num_products: int = 8, key_dim: int = 32) -> None:
        super().__init__()
        self._shape = (2, num_products, key_dim)
        self.projection = nn.Linear(phrase_dim, 2 * num_products * key_dim)

    def get_output_dim(self) -> int:
        return self._shape[1]

    def forward(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        # each (documents, candidates, products, key_dim)
        projected = self.projection(encoding.candidates)
        targets, candidates = projected.reshape(*projected.shape[:2], *self._shape).unbind(dim=2)
        # (documents, products, targets, candidates)
        products = targets.transpose(1, 2) @ candidates.permute(0, 2, 3, 1)
        own = questions.select_column(products.transpose(1, 2))  # (questions, products, candidates)
        return questions.narrow(own, dim=2).transpose(1, 2) / self._shape[2] ** 0.5
