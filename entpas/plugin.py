"""Imports all that registers with AllenNLP, so that `import entpas` stays free of torch."""

import entpas.adapted_transformer
import entpas.ello.dataset_readers.palinka_reader
import entpas.ello.models
import entpas.ello.predictors
import entpas.japanese.dataset_readers.knp_reader
import entpas.japanese.dataset_readers.teacher_reader
import entpas.japanese.models
import entpas.japanese.modules.chive_embedding
import entpas.japanese.modules.skip_gram_embedding
import entpas.japanese.modules.windowed_transformer
import entpas.japanese.predictors
import entpas.japanese.preprocessing.chunker
import entpas.japanese.preprocessing.parser
import entpas.training.checkpoint_averaging
import entpas.training.even_loader
import entpas.training.fine_tuning
import entpas.training.fused_adamw
import entpas.training.mixture_sampler
import entpas.training.sampling_schedule  # noqa: F401
