"""A batch as a model meets it, and its scores."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import torch
from torch import Tensor

from entpas.zoo.japanese.models.speaker_loss import GoldSpeakers, TeacherSpeakers
from entpas.zoo.japanese.modules.batch import DocumentBatch, Encoding, Questions
from entpas.zoo.japanese.modules.phrase_encoder import PhraseEncoder
from entpas.zoo.japanese.modules.speaker_scorer import SpeakerScores


class Scores(NamedTuple):
    antecedents: Tensor  # (mentions, candidates)
    arguments: Tensor  # (predicates, cases, candidates)
    drafts: tuple[Tensor, ...] = ()
    """The argument scores of earlier passes, which are trained too."""
    speakers: SpeakerScores | None = None
    cheap: tuple[Tensor, Tensor] | None = None
    """Those of the shortlists, for antecedents and for arguments. Each is (questions, phrases)."""


@dataclass(frozen=True)
class Problem:
    """A batch, encoded, with what is asked of it. Answers have the shapes of `Scores`."""

    batch: DocumentBatch
    encoding: Encoding
    mentions: Questions
    predicates: Questions
    gold_antecedents: Tensor | None = None
    gold_arguments: Tensor | None = None
    teacher: Scores | None = None
    gold_speakers: GoldSpeakers | None = None
    teacher_speakers: TeacherSpeakers | None = None

    @classmethod
    def pose(cls, tensors: dict[str, Any], encoder: PhraseEncoder, sentences_ahead: int) -> "Problem":
        batch = DocumentBatch(
            **{field.name: tensors[field.name] for field in fields(DocumentBatch) if field.name in tensors}
        )
        mentions, predicates = Questions.of_mentions(batch), Questions.of_predicates(batch, sentences_ahead)
        answers: dict[str, Any] = {}
        if "gold_antecedents" in tensors:
            answers["gold_antecedents"] = mentions.select(tensors["gold_antecedents"]) & mentions.mask
            answers["gold_arguments"] = predicates.select(tensors["gold_arguments"]) & predicates.mask[:, None]
        if "teacher_antecedents" in tensors:
            answers["teacher"] = Scores(
                mentions.select(tensors["teacher_antecedents"]), predicates.select(tensors["teacher_arguments"])
            )
        if "gold_voices" in tensors:
            answers["gold_speakers"] = GoldSpeakers(*(tensors[f"gold_{name}"] for name in GoldSpeakers._fields))
        if "teacher_voices" in tensors:
            taught = (tensors[f"teacher_{name}"] for name in TeacherSpeakers._fields)
            answers["teacher_speakers"] = TeacherSpeakers(*taught)
        return cls(batch, encoder(batch), mentions, predicates, **answers)

    def report(self, scores: Scores) -> dict[str, Tensor]:
        """What `DocumentScores.of_row` takes."""
        report = {
            "mentions": torch.stack([self.mentions.documents, self.mentions.phrases], dim=1),
            "antecedents": scores.antecedents,
            "predicates": torch.stack([self.predicates.documents, self.predicates.phrases], dim=1),
            "arguments": scores.arguments,
        }
        if speakers := scores.speakers:
            report |= {"speech": speakers.speech, "voices": speakers.voices, "turns": speakers.turns}
        return report
