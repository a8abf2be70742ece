// The second stage of `ello`. ARCHIVE names the first, from span.jsonnet.
(import '../spanish.libsonnet').whole_texts + (import 'corpora.libsonnet')
+ (import '../start_from.libsonnet')(std.extVar('ARCHIVE')) + {
  data_loader: { batch_sampler: { type: 'mixture', max_tokens: 1100, epochs_per_pass: { passages: 5 } } },
  trainer+: { num_epochs: 4, validation_metric: ['+antecedent_f1', '+first_token'] },
}
