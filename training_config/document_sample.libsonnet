// The bundled sample: enough to see training work, and far too little for a useful model.
{
  train_data_path: 'fixtures/japanese/sample/nouns.knp',
  validation_data_path: 'fixtures/japanese/sample/dev.knp',
  vectors:: 'none',
  batch_size:: 4,
  batch_subwords:: 100,
  warmup_steps:: 3,
}
