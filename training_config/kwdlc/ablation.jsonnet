// `joint` without one clue of the paper's Table 3. WITHOUT names it, as in argument.path or coreference.synonym.
local without = std.split(std.extVar('WITHOUT'), '.');
local group = without[0] + '_clues';

(import 'joint.jsonnet') + {
  [group]::
    assert std.objectHas(super[group], without[1]) : 'there is no clue ' + std.extVar('WITHOUT');
    super[group] + { [without[1]]: null },
}
