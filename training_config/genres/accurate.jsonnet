// The second stage of `accurate`, on whole documents. ARCHIVE names the first, from ../kwdlc/accurate.jsonnet.
(import '../document_models.libsonnet').accurate + (import 'corpora.libsonnet') + (import 'second_stage.libsonnet') + {
  encoder_lr:: 5e-4,
  data_loader+: { batch_sampler+: { max_tokens: 600, epochs_per_pass: { kwdlc: 4, wac: 9, knbc: 2 } } },
  trainer+: { num_epochs: 3, optimizer+: { lr: 7e-4 } },
}
