// A last stage for `fast` or `accurate`, on the first stage's data and RETOLD, the output of scripts/retell.py.
// ARCHIVE names the first stage's archive.
(import '../fine_tune.libsonnet')(std.extVar('ARCHIVE')) + (import 'with_wikipedia.libsonnet') + {
  dataset_reader+: { readers+: { retold: self.wac } },
  train_data_path+: { retold: std.extVar('RETOLD') },
}
