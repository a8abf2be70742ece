(import 'preprocessing.libsonnet').parser + (import 'preprocessing_sample.libsonnet')
