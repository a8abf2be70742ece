(import '../document_models.libsonnet').accurate + (import 'with_wikipedia.libsonnet')
