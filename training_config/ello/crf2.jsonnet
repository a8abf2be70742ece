(import 'corpus.libsonnet') + { dataset_reader: { type: 'palinka' }, baseline: { type: 'crf', vectors: true } }
