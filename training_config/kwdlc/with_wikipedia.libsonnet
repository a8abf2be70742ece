// KWDLC names a checkout of https://github.com/ku-nlp/KWDLC,
// and WAC one of https://github.com/ku-nlp/WikipediaAnnotatedCorpus.
local kwdlc(split) = '%s/knp::%s/id/split_for_pas/%s.id' % [std.extVar('KWDLC'), std.extVar('KWDLC'), split];
local wac(split) = '%s/knp::%s/id/%s.id' % [std.extVar('WAC'), std.extVar('WAC'), split];

{
  local reader = super.dataset_reader,

  dataset_reader: { type: 'interleaving', scheme: 'all_at_once', readers: { kwdlc: reader, wac: reader } },
  train_data_path: { kwdlc: kwdlc('train'), wac: wac('train') },
  validation_data_path: kwdlc('dev'),
}
