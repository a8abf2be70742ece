// The neural models of ello. A config takes one and adds the data paths.
// Fields with `::` are settings: a config overrides them, and the rest follows.
local checks = import 'checks.libsonnet';
local shared = {
  local config = self,

  // Any model on the Hugging Face hub, or a folder that holds one.
  encoder:: error 'set encoder',
  batch_size:: 8,
  // Fine-tuning sets this for every model, and only the Japanese ones read it.
  warmup_steps:: null,

  dataset_reader: {
    type: 'palinka',
    before: 245,
    after: 10,
    token_indexers: { tokens: { type: 'adapted_transformer', model_name: config.encoder } },
  },
  model: {
    embedder: { token_embedders: { tokens: { type: 'adapted_transformer', model_name: config.encoder } + config.tuning } },
  },
  data_loader: { batch_sampler: { type: 'bucket', batch_size: config.batch_size, sorting_keys: ['tokens'] } },
  validation_data_loader: config.data_loader + { type: 'even' },
  trainer: {
    num_epochs: 5,
    learning_rate_scheduler: { type: 'slanted_triangular', cut_frac: 0.1 },
    validation_metric: ['+antecedent_f1', '+first_token', '+connective_phrase_f1', '+relation_f1', '+type_f1'],
    checkpointer: { type: 'kill_safe', keep_most_recent_by_count: 1 },
  },
};

local models = {
  // Parodi et al., section 2.3.1.
  sacre: shared + {
    encoder:: 'google-bert/bert-base-multilingual-cased',
    tuning:: {},
    model+: { type: 'sacre' },
    trainer+: { optimizer: { type: 'fused_adamw', lr: 5e-5, weight_decay: 0.01 }, grad_norm: 1.0 },
  },

  span: shared + {
    local config = self,

    local xlm_r = 'FacebookAI/xlm-roberta-base',
    encoder:: xlm_r,
    tuning:: { rank: 32, num_layers: 4, dropout: false, replay: true, depth: if config.encoder == xlm_r then 10 else 0 },
    data_loader+: { batch_sampler+: { padding_noise: 0 } },
    validation_dataset_reader: config.dataset_reader + { cut_off_every: 0 },
    dataset_reader+: { before: 160, cut_off_every: 8 },
    model+: {
      type: 'ello_span',
      encoder: { type: 'lstm', input_size: 256, hidden_size: 128, bidirectional: true },
    },
    trainer+: { optimizer: { type: 'adamw', lr: 1e-3, weight_decay: 0.01 }, grad_norm: 5.0 },
  },

  // The span model as it reads whole texts, and not one passage at a time.
  whole_texts: self.span + {
    local config = self,

    reader:: super.dataset_reader + { after: 45, whole_texts: true, cut_off_every: 0 },
    dataset_reader: config.reader + { cut_off_every: 8, join_every: 3 },
    validation_dataset_reader: config.reader,
    model+: { whole_texts: true },
  },

  // That for every neuter pronoun, as it is written. It learns when there is no antecedent, and no relation.
  neuters: self.whole_texts + {
    reader+:: { neuters: true },
    model+: { neuters: true },
  },

  // That with no transformer: it looks up each word, its endings and its shape.
  fast: self.neuters + {
    local dims = { lower: 64, ending: 32, short_ending: 16, shape: 8 },
    local features = std.objectFields(dims),

    batch_size:: 16,
    reader+:: {
      before: 120,
      token_indexers: { [name]: { type: 'single_id', namespace: name, feature_name: name } for name in features },
    },
    datasets_for_vocab_creation: ['train'],
    vocabulary: { min_count: { lower: 12, ending: 12, short_ending: 12 } },
    model+: {
      embedder: {
        token_embedders: {
          [name]: { type: 'embedding', vocab_namespace: name, embedding_dim: dims[name] }
          for name in features
        },
      },
      encoder: { type: 'lstm', input_size: 192, hidden_size: 96, num_layers: 2, dropout: 0.2, bidirectional: true },
      hidden_dim: 96,
    },
    trainer+: { optimizer: { type: 'fused_adamw', lr: 3e-3, weight_decay: 0.01 } },
  },
};

std.mapWithKey(function(_, model) checks.only_its_settings(model), models)
