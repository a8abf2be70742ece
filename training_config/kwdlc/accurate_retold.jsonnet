(import '../document_models.libsonnet').accurate + (import 'retold.libsonnet') + {
  encoder_lr:: 1e-4,
  tuning+:: { replay: false },
  data_loader+: { batch_sampler+: { epochs_per_pass: { kwdlc: 4, wac: 24, retold: 3 } } },
  trainer+: { num_epochs: 1, optimizer+: { lr: 1.5e-4 } },
}
