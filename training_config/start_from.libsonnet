// Starts from the weights and the vocabulary of `archive`, a shipped model's name or a path.
local forget(value) =
  if std.isObject(value)
  then { [key]: forget(value[key]) for key in std.objectFields(value) if key != 'initializer' }
  else value;

function(archive) {
  vocabulary: { type: 'of_archive', archive: archive },
  datasets_for_vocab_creation: [],
  model: forget(super.model),  // vectors and counts come from the archive
  trainer+: { callbacks+: [{ type: 'start_from_archive', archive: archive }] },
}
