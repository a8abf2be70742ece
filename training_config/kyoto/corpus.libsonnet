// KYOTO names a checkout of https://github.com/ku-nlp/KyotoCorpus in which auto_conv has run, or a folder with the
// corpus in knp/ and its lists in id/. In a checkout, the reader finds these two at dat/rel/ and id/full/.
local root = std.extVar('KYOTO');
local split(name) = '%s/knp::%s/id/%s.id' % [root, root, name];

(import '../japanese.libsonnet') + {
  train_data_path: split('train'),
  validation_data_path: split('dev'),
  batch_size:: 2,  // an article has several times the phrases of a KWDLC document
}
