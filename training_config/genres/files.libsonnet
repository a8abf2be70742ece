// GENRES names a folder of labelled JSON lines: mixed-, jcre3- and knbc-, each with train.jsonl.gz and dev.jsonl.gz.
local file(name) = '%s/%s.jsonl.gz' % [std.extVar('GENRES'), name];

{
  train: { [name]: file(name + '-train') for name in ['mixed', 'jcre3', 'knbc'] },
  dev: file('mixed-dev'),
}
