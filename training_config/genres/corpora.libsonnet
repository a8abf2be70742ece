// All the labelled corpora. KWDLC and WAC are as in ../kwdlc/with_wikipedia.libsonnet, and GENRES as in files.libsonnet.
local genres = import 'files.libsonnet';

(import '../kwdlc/with_wikipedia.libsonnet') + {
  dataset_reader+: { readers+: { mixed: self.kwdlc + { join_every: 6 }, jcre3: self.kwdlc, knbc: self.kwdlc } },
  train_data_path+: genres.train,
  validation_data_path: genres.dev,
  trainer+: { validation_metric: ['+coreference', '+case', '+zar'] },
}
