// ELLO names a folder with PALinkA files in corpus/, and perhaps their folds in folds.tsv.
{ train_data_path: std.extVar('ELLO') + '/corpus' }
