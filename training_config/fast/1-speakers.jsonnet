// Teaches `fast` who is speaking, from the labels. ARCHIVE names the stage before, from ../genres/labels.jsonnet.
(import '../document_models.libsonnet').fast + (import '../genres/speakers.libsonnet') + (import '../genres/second_stage.libsonnet') + {
  dropout:: 0.2,
  validation_data_path: null,
  data_loader: {
    batch_sampler: { type: 'mixture', max_tokens: 800, epochs_per_pass: { mixed: 1.5, jcre3: 3, knbc: 3, kwdlc: 3, wac: 12, made: 3 } },
  },
  trainer+: { num_epochs: 3, optimizer+: { lr: 1.5e-3 } },
}
