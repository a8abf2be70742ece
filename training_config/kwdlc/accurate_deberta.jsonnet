// For a GPU. Untested: neither this encoder nor a GPU was at hand.
(import 'accurate.jsonnet') + {
  encoder:: 'ku-nlp/deberta-v2-large-japanese',
  separator:: ' ',
  tuning:: {},  // every weight is tuned
  encoder_lr:: 2e-5,
  data_loader+: { batch_sampler+: { epochs_per_pass: {} } },
  trainer+: { cuda_device: 0, num_epochs: 8 },
}
