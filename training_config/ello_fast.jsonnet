(import 'spanish.libsonnet').fast + (import 'spanish_sample.libsonnet') + { vocabulary: {} }
