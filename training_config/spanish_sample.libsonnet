// The bundled sample: enough to see training work, and far too little for a useful model.
{
  train_data_path: 'fixtures/ello/sample/train.xml',
  validation_data_path: 'fixtures/ello/sample/dev.xml',
  batch_size:: 4,
}
