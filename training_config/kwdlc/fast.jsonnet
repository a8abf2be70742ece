// UNLABELLED names JSON lines of raw text. The shipped model's came from scripts/cut_blogs.py.
local fast = (import '../document_models.libsonnet').fast + {
  teacher:: 'accurate',
  dataset_reader+: { cache: 'runs/teacher' },
};

fast + (import 'with_wikipedia.libsonnet') + {
  // Wikipedia is learnt from its own tags alone, which saves the teacher two fifths of its work.
  dataset_reader+: { readers+: { wac: $.validation_dataset_reader, unlabelled: self.kwdlc } },
  train_data_path+: { unlabelled: std.extVar('UNLABELLED') },
  data_loader: { batch_sampler: { type: 'mixture', max_tokens: 700, epochs_per_pass: { wac: 3, unlabelled: 2 } } },
}
