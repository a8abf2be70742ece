// Teaches `large` and `accurate` who is speaking. ARCHIVE names the stage before, from ../genres/large.jsonnet.
(import '../document_models.libsonnet').large + (import '../genres/speakers.libsonnet') + (import '../genres/second_stage.libsonnet') + {
  warmup_steps:: 50,
  encoder_lr:: 6e-4,
  validation_data_path: null,
  data_loader+: {
    batch_sampler+: { max_tokens: 700, epochs_per_pass: { long: 1.2, mixed: 4, jcre3: 3, knbc: 8, kwdlc: 12, wac: 40, made: 1.5 } },
  },
  trainer+: {
    num_epochs: 3,
    optimizer+: {
      lr: 4e-4,
      parameter_groups+: [[['speaker_scorer', 'marker_map', 'outside_candidates'], { lr: 1.2e-3 }]],
    },
  },
}
