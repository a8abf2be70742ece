(import 'spanish.libsonnet').span + (import 'spanish_sample.libsonnet')
