(import '../preprocessing.libsonnet').chunker + (import 'with_wikipedia.libsonnet')
