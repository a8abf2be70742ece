// The second stage of `ello_fast`. ARCHIVE names the first, from fast.jsonnet, and TAUGHT is as there, for all pronouns.
(import '../spanish.libsonnet').fast + (import 'all_pronouns.libsonnet')
+ (import '../start_from.libsonnet')(std.extVar('ARCHIVE')) + {
  dataset_reader+: { readers+: { taught: $.reader + { join_every: 16 } } },
  train_data_path+: { taught: std.extVar('TAUGHT') },
  data_loader: { batch_sampler: { type: 'mixture', max_tokens: 1600, epochs_per_pass: { passages: 2 } } },
  model+: { dropout: 0.3 },
  trainer+: { num_epochs: 6, optimizer+: { lr: 2e-3 }, validation_metric: ['+antecedent_f1', '+relation_accuracy'] },
}
