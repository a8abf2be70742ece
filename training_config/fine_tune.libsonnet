// Add this to the config that an archive was trained with, and then your own data paths.
// `archive` is a shipped model's name, or a path.
local forget(value) =
  if std.isObject(value)
  then { [key]: forget(value[key]) for key in std.objectFields(value) if key != 'initializer' }
  else value;

function(archive) {
  warmup_steps:: 20,
  dataset_reader: if 'validation_dataset_reader' in super then super.validation_dataset_reader else super.dataset_reader,
  vocabulary: { type: 'of_archive', archive: archive },
  datasets_for_vocab_creation: [],
  model: forget(super.model),  // vectors and counts come from the archive
  trainer+: {
    num_epochs: 5,
    optimizer+: { lr: super.lr / 4 },
    callbacks+: [{ type: 'start_from_archive', archive: archive }],
  },
}
