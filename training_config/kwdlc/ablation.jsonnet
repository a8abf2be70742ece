// `joint` without one clue of the paper's Table 3. WITHOUT names it, as in argument.path or coreference.synonym,
// or is "nothing". The schedule is short, since the table takes seven runs.
local without = std.split(std.extVar('WITHOUT'), '.');
local group = without[0] + '_clues';

(import 'joint.jsonnet') + {
  trainer+: { num_epochs: 5, callbacks: [{ type: 'sampling_schedule' }] },
} + if without == ['nothing'] then {} else {
  [group]::
    assert std.objectHas(super[group], without[1]) : 'there is no clue ' + std.extVar('WITHOUT');
    super[group] + { [without[1]]: null },
}
