// The last stage of `fast`: a short one on the labels alone. ARCHIVE names the stage before, from fast.jsonnet.
(import '../document_models.libsonnet').fast + (import 'corpora.libsonnet') + (import 'second_stage.libsonnet') + {
  dropout:: 0.15,
  warmup_steps:: 30,
  data_loader: { batch_sampler: { type: 'mixture', max_tokens: 1000, epochs_per_pass: { wac: 4, knbc: 2 } } },
  trainer+: { num_epochs: 1, optimizer+: { lr: 5e-4 } },
}
