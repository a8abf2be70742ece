(import 'corpus.libsonnet') + { dataset_reader: { type: 'palinka' }, baseline: { type: 'previous_sentence' } }
