// The last stage of `fast`. It takes the variables of 3-taught.jsonnet, and SCENES, the output of
// scripts/label_scenes.py. By then it knows its labelled documents by heart, so it is held back harder.
(import '3-taught.jsonnet') + {
  model+: { encoder+: { word_dropout: 0.15 } },
  dataset_reader+: { readers+: { scenes: self.unlabelled + { bounds+: { whole: 400 } } } },
  train_data_path+: { scenes: std.extVar('SCENES') },
  data_loader+: {
    batch_sampler+: {
      max_tokens: 1200,
      epochs_per_pass: { long: 2, varied: 2.5, mixed: 1.5, jcre3: 1.5, wac: 4, made: 2 },
    },
  },
  trainer+: { num_epochs: 5, optimizer+: { lr: 2e-3, weight_decay: 0.1 } },
}
