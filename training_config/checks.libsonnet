// Jsonnet takes any new field in silence, so these refuse a misspelt one, which would change nothing.
local hidden_fields(object) = [name for name in std.objectFieldsAll(object) if !std.objectHas(object, name)];
// A config may hide one of these with `::`, to leave it out.
local sections = [
  'data_loader',
  'dataset_reader',
  'distributed',
  'test_data_path',
  'train_data_path',
  'validation_data_loader',
  'validation_data_path',
  'validation_dataset_reader',
  'vocabulary',
];

{
  // `base`, which now refuses any `::` field that it lacks.
  only_its_settings(base):: base {
    local unknown = [name for name in hidden_fields(self) if !(name in base) && !std.member(sections, name)],
    assert unknown == [] : 'there is no setting %s. The settings are %s. For a value of your own, use `local`'
                           % [unknown[0], std.join(', ', hidden_fields(base))],
  },

  // The clues of some `groups`, less any that one of them sets to null. Only the `known` ones can be so set.
  clues_left_on(groups, known)::
    local off = [name for group in groups for name in std.objectFields(group) if group[name] == null];
    local unknown = [name for name in off if !std.member(known, name)];
    local all = std.foldl(function(merged, group) merged + group, groups, {});
    assert unknown == [] : 'there is no clue %s to switch off. The clues are %s' % [unknown[0], std.join(', ', known)];
    std.prune({ [name]: all[name] for name in std.objectFields(all) if !std.member(off, name) }),
}
