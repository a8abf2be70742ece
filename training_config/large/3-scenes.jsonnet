// The last stage of `large` and `accurate`, on the marked scenes. ARCHIVE names the stage before, VARIED the
// output of scripts/vary_labelled.py, and SCENES that of scripts/label_scenes.py. No batch comes twice, so none is
// replayed. Alone it is worse than ARCHIVE, and the mean of the two, by scripts/average.py, is better than either.
(import '1-speakers.jsonnet') + {
  dropout:: 0.25,
  encoder_lr:: 5e-4,
  tuning+:: { replay: false },
  dataset_reader+: { readers+: { varied: $.reader, scenes: $.reader } },
  train_data_path+: { varied: std.extVar('VARIED'), scenes: std.extVar('SCENES') },
  data_loader+: {
    batch_sampler+: {
      epochs_per_pass: { scenes: 3, varied: 9, long: 7, mixed: 5, jcre3: 4, knbc: 5, kwdlc: 7, wac: 40, made: 4 },
    },
  },
  trainer+: {
    optimizer+: {
      lr: 3e-4,
      parameter_groups: [[['token_embedder_subwords'], { lr: $.encoder_lr }], [['speaker_scorer'], { lr: 6e-4 }]],
    },
  },
}
