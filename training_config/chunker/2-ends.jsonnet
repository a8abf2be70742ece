// The second stage of the chunker. ARCHIVE names the first, from ../kwdlc/chunker.jsonnet.
// PHRASES names the output of scripts/make_phrases.py, and UNLABELLED JSON lines of raw text.
(import '../kwdlc/chunker.jsonnet') + (import '../start_from.libsonnet')(std.extVar('ARCHIVE')) + {
  warmup_steps:: 100,
  dataset_reader+: { readers+: { made: $.reader + { gold_every: 0 }, ends: $.reader + { type: 'sentence_ends' } } },
  train_data_path+: { made: std.extVar('PHRASES'), ends: std.extVar('UNLABELLED') },
  vocabulary+: { extend: { corrections: 3 } },
  datasets_for_vocab_creation: ['train'],
  model+: { sentence_ends: true },
  data_loader: { batch_sampler: { type: 'mixture', max_tokens: 700, epochs_per_pass: { ends: 2, kwdlc: 2, wac: 3 } } },
  validation_data_path: null,
  trainer+: { num_epochs: 3, optimizer+: { lr: 0.0015 } },
}
