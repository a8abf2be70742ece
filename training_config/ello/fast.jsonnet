// The first stage of `ello_fast`. TAUGHT names the JSON lines that `entpas ello` wrote for unlabelled text, which it learns as labels.
(import '../spanish.libsonnet').fast + (import 'corpora.libsonnet') + {
  dataset_reader+: { readers+: { taught: $.reader + { cut_off_every: 24, join_every: 8 } } },
  train_data_path+: { taught: std.extVar('TAUGHT') },
  data_loader: { batch_sampler: { type: 'mixture', max_tokens: 1600, epochs_per_pass: { taught: 2, passages: 2 } } },
  trainer+: { num_epochs: 14, validation_metric: ['+antecedent_f1', '+first_token'] },
}
