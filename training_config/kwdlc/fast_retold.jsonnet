(import '../document_models.libsonnet').fast + (import 'retold.libsonnet') + {
  // The first stage's scores keep what it learnt from `accurate`.
  dataset_reader+: { readers+: { kwdlc+: { type: 'knp_with_teacher', teacher: std.extVar('ARCHIVE') } } },
  data_loader: { batch_sampler: { type: 'mixture', max_tokens: 700, epochs_per_pass: { kwdlc: 2, wac: 6 } } },
  trainer+: { num_epochs: 2, optimizer+: { lr: 4e-4 } },
}
