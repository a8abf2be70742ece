// Goes on from 1-speakers.jsonnet, whose archive ARCHIVE names, with more of the corpora that people labelled.
(import '1-speakers.jsonnet') + {
  dropout:: 0.25,
  data_loader+: { batch_sampler+: { epochs_per_pass: { mixed: 1.3, jcre3: 1.3, knbc: 1.3, kwdlc: 2, wac: 8, made: 2 } } },
  trainer+: { num_epochs: 4 },
}
