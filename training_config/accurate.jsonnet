(import 'document_models.libsonnet').accurate + (import 'document_sample.libsonnet')
