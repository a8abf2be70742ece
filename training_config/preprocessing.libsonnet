// The chunker and the dependency parser that prepare raw Japanese text. A config takes one and adds the data paths.
// Fields with `::` are settings: a config overrides them, and the rest follows.
local checks = import 'checks.libsonnet';
local lstm(input_size, hidden_size, num_layers) = {
  type: 'lstm',
  input_size: input_size,
  hidden_size: hidden_size,
  num_layers: num_layers,
  dropout: if num_layers > 1 then 0.2 else 0,
  bidirectional: true,
};

local shared = {
  local config = self,
  local dims = { pos: 12, subpos: 16, conjugation: 16, shape: 12, first: 16, last: 16 },

  // 'chive', or 'none' to learn lemma embeddings from nothing.
  vectors:: 'chive',
  lemma_dim:: 64,
  batch_size:: 32,
  warmup_steps:: 200,
  word_dim:: std.foldl(function(sum, name) sum + dims[name], std.objectFields(dims), config.lemma_dim),

  reader:: {
    token_indexers: {
      [feature]: { type: 'single_id', namespace: feature, feature_name: feature + '_' }
      for feature in ['lemma'] + std.objectFields(dims)
    },
  },
  dataset_reader: config.reader,
  datasets_for_vocab_creation: ['train'],
  vocabulary: { min_count: { first: 3, last: 3, shape: 3 } },
  model: {
    embedder: {
      token_embedders: {
        lemma: { vocab_namespace: 'lemma', embedding_dim: config.lemma_dim } + (
          if config.vectors == 'chive'
          then { type: 'chive_embedding', num_tuned: 2000, initializer: { common_words: 60000 } }
          else { type: 'embedding' }
        ),
      } + {
        [name]: { type: 'embedding', vocab_namespace: name, embedding_dim: dims[name] }
        for name in std.objectFields(dims)
      },
    },
  },
  data_loader: { batch_sampler: { type: 'bucket', batch_size: config.batch_size, sorting_keys: ['words'] } },
  trainer: {
    optimizer: { type: 'fused_adamw', lr: 0.004, weight_decay: 0.01 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: config.warmup_steps },
    grad_norm: 5.0,
    checkpointer: { type: 'kill_safe' },
  },
};

local models = {
  chunker: shared + {
    local config = self,

    reader+:: { type: 'knp_chunks', gold_every: 8 },
    validation_dataset_reader: config.reader + { gold_every: 0 },
    vocabulary+: { min_count+: { corrections: 3 } },
    model+: { type: 'japanese_chunker', encoder: lstm(config.word_dim, 112, 2) },
    trainer+: { num_epochs: 6, validation_metric: ['+phrase', '+tagged_morpheme'] },
  },

  parser: shared + {
    local config = self,

    reader+:: { type: 'knp_dependencies' },
    validation_dataset_reader: config.reader,
    model+: {
      type: 'japanese_parser',
      word_encoder: lstm(config.word_dim, 112, 1),
      phrase_encoder: lstm(192, 128, 2),
    },
    trainer+: { num_epochs: 12, validation_metric: '+attachment' },
  },
};

std.mapWithKey(function(_, model) checks.only_its_settings(model), models)
