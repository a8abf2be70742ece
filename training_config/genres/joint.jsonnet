(import 'paper.libsonnet') + { model_type:: 'japanese_joint' }
