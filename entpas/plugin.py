"""Imports all that registers with AllenNLP, so that `import entpas` stays free of torch."""

import entpas.zoo.ello.models
import entpas.zoo.ello.palinka_reader
import entpas.zoo.ello.predictor
import entpas.zoo.encoders.adapted_transformer
import entpas.zoo.encoders.indexers
import entpas.zoo.japanese.change_of_encoder
import entpas.zoo.japanese.dataset_readers.document_reader
import entpas.zoo.japanese.dataset_readers.ends_reader
import entpas.zoo.japanese.dataset_readers.sentence_readers
import entpas.zoo.japanese.dataset_readers.teacher_reader
import entpas.zoo.japanese.models
import entpas.zoo.japanese.models.chunker
import entpas.zoo.japanese.models.parser
import entpas.zoo.japanese.modules.count_clues
import entpas.zoo.japanese.modules.lemma_embeddings
import entpas.zoo.japanese.modules.text_clues
import entpas.zoo.japanese.modules.voice_clues
import entpas.zoo.japanese.modules.wording_clues
import entpas.zoo.japanese.predictor
import entpas.zoo.training.checkpoint_averaging
import entpas.zoo.training.checkpointer
import entpas.zoo.training.even_loader
import entpas.zoo.training.fine_tuning
import entpas.zoo.training.fused_adamw
import entpas.zoo.training.mixture_sampler
import entpas.zoo.training.process_group
import entpas.zoo.training.sampling_schedule  # noqa: F401
