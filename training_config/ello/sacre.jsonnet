(import '../spanish.libsonnet').sacre + (import 'corpus.libsonnet')
