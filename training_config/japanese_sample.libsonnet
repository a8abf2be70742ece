// The bundled sample: enough to see training work, and far too little for a useful model.
(import 'japanese.libsonnet') + {
  train_data_path: 'fixtures/japanese/sample/train.knp',
  validation_data_path: 'fixtures/japanese/sample/dev.knp',
  vectors:: 'corpus',
  batch_size:: 4,
  warmup_steps:: 3,
}
