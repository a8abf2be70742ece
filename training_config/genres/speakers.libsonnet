// The corpora of corpora.libsonnet, and two more that teach who is speaking.
// GENRES also has long-train.jsonl.gz, and MADE names the output of scripts/make_examples.py.
(import 'corpora.libsonnet') + {
  local transcripts = $.reader + { subtitles_every: 4 },

  dataset_reader+: { readers+: { long: transcripts, mixed: transcripts + { join_every: 6 }, made: $.reader } },
  train_data_path+: { long: std.extVar('GENRES') + '/long-train.jsonl.gz', made: std.extVar('MADE') },
  model+: { objective+: { speaker_weight: 1.5 } },
}
