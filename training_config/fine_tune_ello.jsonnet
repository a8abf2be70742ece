// Goes on training the shipped `ello_fast`. Put your own corpus in place of the bundled sample.
// For `ello`, write `.neuters` and 'ello' here.
(import 'spanish.libsonnet').fast + (import 'fine_tune.libsonnet')('ello_fast') + {
  train_data_path: 'fixtures/ello/sample/train.xml',
  // With other labelled documents here, the epoch that scores best on them is kept. With none, the last is.
  validation_data_path: null,
}
