(import 'preprocessing.libsonnet').chunker + (import 'preprocessing_sample.libsonnet')
