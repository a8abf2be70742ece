"""The clue that comes from the layout. "I" and "you" in a quote or a transcript are people in the text."""

import torch
from torch import Tensor

from entpas.japanese.inference.candidates import FIRST_PHRASE
from entpas.japanese.inference.features.voices import CUES, POINTERS
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, Questions
from entpas.zoo.japanese.modules.pair_layer import PairFeature

_OWN_CUES = CUES.index("in an inner quote")  # the cues before this one describe the target and the candidate
_RELATIONS = 9
_UTTERANCES_BACK = (1, 2, 3, 4)
_PARAGRAPH_BOUNDS = (-1, 0, 1, 2, 4)
_SENTENCE_BOUNDS = (-2, -1, 3, 5, 9)


@PairFeature.register("voices")
class VoicesFeature(PairFeature):
    """Who says the target and the candidate, whether the candidate names a speaker, and how far apart they stand."""

    def get_output_dim(self) -> int:
        distances = len(_UTTERANCES_BACK) + len(_PARAGRAPH_BOUNDS) + len(_SENTENCE_BOUNDS)
        return len(POINTERS) + _RELATIONS + distances + 2 * _OWN_CUES

    def describe(self, batch: DocumentBatch, encoding: Encoding, questions: Questions) -> Tensor:
        # Each of the target's is (questions, 1), and each of the candidates' (questions, phrases).
        own_paragraph, own_section, own_depth, own_utterance, own_speaker, addressee, own_name = questions.select(
            batch.places
        ).split(1, dim=1)
        paragraph, section, depth, utterance, speaker, _, named = questions.of_candidates(batch.places).unbind(dim=2)
        relations = [
            (named == own_speaker) & (named >= 0),
            (named == addressee) & (named >= 0),
            (named == own_name) & (named >= 0),
            named >= 0,
            (speaker == own_speaker) & (speaker >= 0),
            (speaker == addressee) & (speaker >= 0),
            utterance == own_utterance,
            section == own_section,
            depth == own_depth,
        ]
        are_spoken = ((utterance >= 0) & (own_utterance >= 0))[:, :, None]
        sentences_back = questions.select(batch.sentences)[:, None] - questions.of_candidates(batch.sentences)
        cues = questions.of_candidates(batch.cues[:, :, :_OWN_CUES])  # (questions, phrases, cues)
        features = [
            questions.candidates(batch)[:, :, None] == questions.select(batch.pointers)[:, None],
            torch.stack(relations, dim=2),
            ((own_utterance - utterance)[:, :, None] == utterance.new_tensor(_UTTERANCES_BACK)) & are_spoken,
            (own_paragraph - paragraph)[:, :, None] <= paragraph.new_tensor(_PARAGRAPH_BOUNDS),
            sentences_back[:, :, None] <= paragraph.new_tensor(_SENTENCE_BOUNDS),
            cues,
            questions.select(batch.cues)[:, None, :_OWN_CUES].expand_as(cues),
        ]
        return torch.cat(features, dim=2)

    def describe_outside(self, batch: DocumentBatch, questions: Questions) -> Tensor:
        own = questions.select(batch.cues)[:, None, :_OWN_CUES].expand(-1, FIRST_PHRASE, -1)
        return torch.cat([super().describe_outside(batch, questions)[:, :, _OWN_CUES:], own], dim=2)
