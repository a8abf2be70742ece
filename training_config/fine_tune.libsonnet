// Add this to the config that an archive was trained with, and then your own data paths.
// `archive` is a shipped model's name, or a path.
function(archive) (import 'start_from.libsonnet')(archive) + {
  warmup_steps:: 3,
  dataset_reader: if 'validation_dataset_reader' in super then super.validation_dataset_reader else super.dataset_reader,
  // A small corpus is gone over several times in an epoch.
  data_loader: { batch_sampler: { type: 'mixture', max_tokens: 700, min_batches: 10 } },
  trainer+: { num_epochs: 5, optimizer+: { lr: super.lr / 4 } },
}
