(import 'spanish.libsonnet').sacre + (import 'spanish_sample.libsonnet')
