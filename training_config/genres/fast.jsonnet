// The second stage of `fast`, on whole documents. ARCHIVE names the first, from ../kwdlc/fast.jsonnet.
// TEACHER names `accurate` or another model to distil, and UNLABELLED names JSON lines of raw text.
(import '../document_models.libsonnet').fast + (import 'corpora.libsonnet') + (import 'second_stage.libsonnet') + {
  local taught = { type: 'japanese_with_teacher', teacher: std.extVar('TEACHER'), cache: 'runs/teacher' },

  dropout:: 0.15,
  // At the default temperature, most of the loss would be on the many nouns that plainly have no argument.
  model+: { bfloat16: true, objective+: { teacher_temperature: 1.3 } },
  dataset_reader+: { readers+: { unlabelled: $.reader + taught, mixed+: { join_every: 3 } } },
  train_data_path+: { unlabelled: std.extVar('UNLABELLED') },
  data_loader: {
    batch_sampler: {
      type: 'mixture',
      max_tokens: 700,
      epochs_per_pass: { unlabelled: 4, mixed: 2, jcre3: 2, kwdlc: 2, wac: 4, knbc: 4 },
    },
  },
  trainer+: { num_epochs: 4, optimizer+: { lr: 1.8e-3 } },
}
