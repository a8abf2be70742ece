(import '../spanish.libsonnet').span + (import 'corpus.libsonnet')
