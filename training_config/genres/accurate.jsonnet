// The second stage of `accurate`, on whole documents. ARCHIVE names the first, from ../kwdlc/accurate.jsonnet.
(import '../document_models.libsonnet').accurate + (import 'corpora.libsonnet') + {
  local archive = std.extVar('ARCHIVE'),

  encoder_lr:: 5e-4,
  warmup_steps:: 100,
  vocabulary: { type: 'of_archive', archive: archive },
  datasets_for_vocab_creation: [],
  data_loader+: { batch_sampler+: { max_tokens: 600, epochs_per_pass: { kwdlc: 4, wac: 9, knbc: 2 } } },
  trainer+: {
    num_epochs: 3,
    optimizer+: { lr: 7e-4 },
    callbacks+: [{ type: 'start_from_archive', archive: archive, grow: true }],
  },
}
