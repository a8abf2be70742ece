// KYOTO names a folder with the converted Kyoto Corpus in knp/, and lists of document ids in id/train.id and id/dev.id.
local root = std.extVar('KYOTO');
local split(name) = '%s/knp::%s/id/%s.id' % [root, root, name];

(import '../japanese.libsonnet') + {
  train_data_path: split('train'),
  validation_data_path: split('dev'),
  batch_size:: 2,  // an article has several times the phrases of a KWDLC document
}
