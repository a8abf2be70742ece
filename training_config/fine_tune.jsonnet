// Goes on training the shipped `joint`. Put your own corpus in place of the bundled sample.
(import 'japanese.libsonnet') + { model_type:: 'japanese_joint' } + (import 'fine_tune.libsonnet')('joint') + {
  train_data_path: 'fixtures/japanese/sample/train.knp',
  validation_data_path: 'fixtures/japanese/sample/dev.knp',
}
