(import '../document_models.libsonnet').fast + (import 'with_wikipedia.libsonnet')
