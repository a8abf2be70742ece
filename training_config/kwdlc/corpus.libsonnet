// KWDLC names a checkout of https://github.com/ku-nlp/KWDLC.
local root = std.extVar('KWDLC');
local split(name) = '%s/knp::%s/id/split_for_pas/%s.id' % [root, root, name];

(import '../japanese.libsonnet') + {
  train_data_path: split('train'),
  validation_data_path: split('dev'),
}
