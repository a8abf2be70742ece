// The second stage of `fast`, on whole documents. ARCHIVE names the first, from ../kwdlc/fast.jsonnet.
// TEACHER names `accurate` or another model to distil, and UNLABELLED names JSON lines of raw text.
(import '../document_models.libsonnet').fast + (import 'corpora.libsonnet') + (import 'second_stage.libsonnet') + {
  local taught = { type: 'japanese_with_teacher', teacher: std.extVar('TEACHER'), cache: 'runs/teacher' },

  dropout:: 0.15,
  // At the default temperature, most of the loss would be on the many nouns that plainly have no argument.
  model+: { bfloat16: true, objective+: { teacher_temperature: 1.3 } },
  // The corpora of GENRES are read as `kwdlc` is, so the teacher also answers for the nouns that `mixed` leaves open.
  dataset_reader+: { readers+: { unlabelled: $.reader + taught, kwdlc+: taught } },
  train_data_path+: { unlabelled: std.extVar('UNLABELLED') },
  data_loader: {
    batch_sampler: { type: 'mixture', max_tokens: 1000, epochs_per_pass: { unlabelled: 2, kwdlc: 2, wac: 4, knbc: 2 } },
  },
  trainer+: { num_epochs: 6, optimizer+: { lr: 2.5e-3 } },
}
