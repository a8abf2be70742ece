(import 'corpus.libsonnet') + { dataset_reader: { type: 'palinka' }, baseline: { type: 'majority' } }
