(import '../spanish.libsonnet').sacre + (import 'corpus.libsonnet') + { tuning+:: { attention: 'eager' } }
