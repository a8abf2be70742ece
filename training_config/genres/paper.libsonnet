// The paper's models on KWDLC and on whole documents, to test whether their entities help in long texts.
// KWDLC is as in ../kwdlc/corpus.libsonnet, and GENRES as in files.libsonnet.
local genres = import 'files.libsonnet';
local kwdlc = import '../kwdlc/corpus.libsonnet';

kwdlc + {
  // All but the longest documents are read whole, so that an entity has all of its history.
  local reader = kwdlc.dataset_reader + { bounds: { whole: 250, answered: 120, context: 100 } },

  // The counts are KWDLC's.
  coreference_clues:: kwdlc.coreference_clues,
  argument_clues:: kwdlc.argument_clues,
  extra_argument_clues:: kwdlc.extra_argument_clues + { voices: { type: 'voices' } },
  extra_coreference_clues+:: { voices: { type: 'voices' } },

  dataset_reader: {
    type: 'interleaving',
    scheme: 'all_at_once',
    readers: { [name]: reader for name in ['kwdlc'] + std.objectFields(genres.train) },
  },
  validation_dataset_reader: reader,
  train_data_path: { kwdlc: kwdlc.train_data_path } + genres.train,
  validation_data_path: genres.dev,
  data_loader: { batch_sampler: { type: 'max_tokens_sampler', max_tokens: 600, sorting_keys: ['sentences'] } },
  trainer+: { num_epochs: 6, callbacks: [{ type: 'sampling_schedule' }] },
}
