(import 'document_models.libsonnet').fast + (import 'document_sample.libsonnet')
