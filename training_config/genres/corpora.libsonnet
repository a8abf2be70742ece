// All the labelled corpora. KWDLC and WAC are as in ../kwdlc/with_wikipedia.libsonnet.
// GENRES names a folder of labelled JSON lines: mixed-, jcre3- and knbc-, each with train.jsonl.gz and dev.jsonl.gz.
local genre(name) = '%s/%s.jsonl.gz' % [std.extVar('GENRES'), name];

(import '../kwdlc/with_wikipedia.libsonnet') + {
  dataset_reader+: { readers+: { mixed: self.kwdlc + { join_every: 6 }, jcre3: self.kwdlc, knbc: self.kwdlc } },
  train_data_path+: { [name]: genre(name + '-train') for name in ['mixed', 'jcre3', 'knbc'] },
  validation_data_path: genre('mixed-dev'),
  trainer+: { validation_metric: ['+coreference', '+case', '+zar'] },
}
