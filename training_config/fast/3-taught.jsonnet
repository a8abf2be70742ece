// The last stage of `fast`, which distils `accurate`. ARCHIVE names the stage before, and UNLABELLED JSON lines of raw text.
(import '1-speakers.jsonnet') + {
  local taught = { type: 'japanese_with_teacher', teacher: 'accurate', cache: 'runs/teacher', nouns: false },

  dropout:: 0.15,
  warmup_steps:: 50,
  model+: { objective+: { teacher_temperature: 1.3 } },
  dataset_reader+: { readers+: { unlabelled: $.reader + taught } },
  train_data_path+: { unlabelled: std.extVar('UNLABELLED') },
  data_loader+: { batch_sampler+: { epochs_per_pass: { mixed: 2, jcre3: 2, knbc: 2, kwdlc: 2, wac: 8, made: 2 } } },
  trainer+: { num_epochs: 2, optimizer+: { lr: 1.2e-3 } },
}
