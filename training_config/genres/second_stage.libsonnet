// Goes on from the archive that ARCHIVE names. The model may have parts that the archive lacks.
(import '../start_from.libsonnet')(std.extVar('ARCHIVE')) + { warmup_steps:: 100 }
