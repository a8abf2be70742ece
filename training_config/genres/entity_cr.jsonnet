(import 'paper.libsonnet') + { model_type:: 'japanese_entity_cr' }
