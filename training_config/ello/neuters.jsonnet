// The last stage of `ello`. ARCHIVE names the one before, from whole_texts.jsonnet.
(import '../spanish.libsonnet').neuters + (import 'all_pronouns.libsonnet')
+ (import '../start_from.libsonnet')(std.extVar('ARCHIVE')) + {
  tuning+:: { eight_bits: true },
  data_loader: { batch_sampler: { type: 'mixture', max_tokens: 800, epochs_per_pass: { passages: 10, prose: 2.5 } } },
  trainer+: { num_epochs: 4, validation_metric: ['+antecedent_f1', '+first_token', '+relation_accuracy'] },
}
