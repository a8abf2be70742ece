(import 'japanese_sample.libsonnet') + { model_type:: 'japanese_base' }
