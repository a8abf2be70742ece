(import 'sample.libsonnet') + { model_type:: 'japanese_base' }
