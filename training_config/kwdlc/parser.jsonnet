(import '../preprocessing.libsonnet').parser + (import 'with_wikipedia.libsonnet')
