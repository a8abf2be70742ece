// Distils `accurate` into `fast`. ARCHIVE names the stage before, UNLABELLED JSON lines of raw text,
// and VARIED the output of scripts/vary_labelled.py.
(import '1-speakers.jsonnet') + {
  local taught = { type: 'japanese_with_teacher', teacher: 'accurate', cache: 'runs/teacher', nouns: false },

  dropout:: 0.2,
  warmup_steps:: 50,
  model+: { objective+: { teacher_temperature: 1.3 } },
  dataset_reader+: { readers+: { varied: $.reader, unlabelled: $.reader + taught } },
  train_data_path+: { varied: std.extVar('VARIED'), unlabelled: std.extVar('UNLABELLED') },
  data_loader+: {
    batch_sampler+: { epochs_per_pass: { long: 1.5, varied: 2, mixed: 1.5, jcre3: 1.5, knbc: 1.5, kwdlc: 1.5, wac: 8, made: 1.5 } },
  },
  trainer+: { num_epochs: 6, optimizer+: { lr: 1.5e-3 } },
}
