// `large` starts from the parts of the shipped `accurate` that stand above its encoder.
(import '../document_models.libsonnet').large + (import 'corpora.libsonnet') + (import '../start_from.libsonnet')('accurate') + {
  warmup_steps:: 100,
  data_loader+: { batch_sampler+: { max_tokens: 600, epochs_per_pass: { kwdlc: 1.5, wac: 6, knbc: 2 } } },
  trainer+: {
    num_epochs: 3,
    optimizer+: { lr: 3e-4 },
    callbacks: [{ type: 'start_from_other_encoder', archive: 'accurate' }],
  },
}
