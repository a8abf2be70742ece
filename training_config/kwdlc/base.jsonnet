(import 'corpus.libsonnet') + { model_type:: 'japanese_base' }
