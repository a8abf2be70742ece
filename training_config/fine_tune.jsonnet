// Goes on training the shipped `fast`. Put your own corpus in place of the bundled sample.
(import 'document_models.libsonnet').fast + (import 'fine_tune.libsonnet')('fast') + {
  dataset_reader+: { rehearse: true },
  data_loader+: { batch_sampler+: { epochs_per_pass: { rehearsal: 5 } } },
  train_data_path: 'fixtures/japanese/sample/nouns.knp',
  // With other labelled documents here, the epoch that scores best on them is kept. With none, the last is.
  validation_data_path: null,
}
