// Adds the other neuter pronouns to corpora.libsonnet. ELLO also has neuters-train.jsonl, neuters-dev.jsonl and governed.tsv.
local file(name) = '%s/%s' % [std.extVar('ELLO'), name];
local relabelled = { governed: file('governed.tsv'), cut_off_every: 30 };

(import 'corpora.libsonnet') + {
  dataset_reader+: {
    // Few of the neuters reach far back, and a shorter context trains faster.
    readers+: { passages+: relabelled, prose+: relabelled, neuters: $.reader + { before: 100, join_every: 12 } },
  },
  train_data_path+: { neuters: file('neuters-train.jsonl') },
  validation_data_path: file('neuters-dev.jsonl'),
}
