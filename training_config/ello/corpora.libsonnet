// All the labelled text. ELLO names a folder with PALinkA files in corpus/, prose-train.jsonl and prose-dev.jsonl.
// PASSAGES names a list of the ids of corpus/ to train on.
local file(name) = '%s/%s' % [std.extVar('ELLO'), name];

{
  local config = self,

  dataset_reader: {
    type: 'interleaving',
    scheme: 'all_at_once',
    readers: {
      passages: config.reader + { cut_off_every: 12, join_every: 12 },
      prose: config.reader + { cut_off_every: 12, join_every: 3 },
      rare: config.reader + { join_every: 2 },
    },
  },
  train_data_path: {
    passages: file('corpus::' + std.extVar('PASSAGES')),
    prose: file('prose-train.jsonl'),
    rare: 'fixtures/ello/rare_kinds.jsonl',
  },
  validation_data_path: file('prose-dev.jsonl'),
  validation_data_loader: { type: 'even', batch_sampler: { type: 'bucket', batch_size: 8, sorting_keys: ['tokens'] } },
}
