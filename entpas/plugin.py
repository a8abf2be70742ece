"""Imports all that registers with AllenNLP, so that `import entpas` stays free of torch."""

import entpas.japanese.dataset_readers.knp_reader
import entpas.japanese.models
import entpas.japanese.modules.chive_embedding
import entpas.japanese.modules.skip_gram_embedding
import entpas.japanese.predictors
import entpas.training.checkpoint_averaging
import entpas.training.sampling_schedule  # noqa: F401
