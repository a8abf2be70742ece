// Goes on training the shipped `fast`. Put your own corpus in place of the bundled sample.
(import 'document_models.libsonnet').fast + (import 'fine_tune.libsonnet')('fast') + {
  train_data_path: 'fixtures/japanese/sample/nouns.knp',
  validation_data_path: 'fixtures/japanese/sample/dev.knp',
}
