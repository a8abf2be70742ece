// The models that go beyond the paper: they read whole documents, and analyse nouns too.
// A config takes one and adds the data paths. Fields with `::` are settings: a config overrides them.
local checks = import 'checks.libsonnet';
local xlm_r = 'FacebookAI/xlm-roberta-base';
local lstm(input_size, output_size, num_layers=1) = {
  type: 'lstm',
  input_size: input_size,
  hidden_size: output_size / 2,
  num_layers: num_layers,
  dropout: if num_layers > 1 then 0.2 else 0,
  bidirectional: true,
};
local indexer(feature) = { type: 'single_id', namespace: feature, feature_name: feature + '_' };
local clues(names) = { [name]: { type: name } for name in names };
local coreference_clues = ['string_match', 'sentence_distance', 'dependency', 'affinity', 'voices'];
local argument_clues = ['sentence_distance', 'dependency', 'markers', 'salience', 'affinity', 'voices'];

local shared = {
  local config = self,

  // 'japanese_base' has one pass, and 'japanese_joint' has the entity buffer.
  model_type:: 'japanese_two_pass',
  // Whether it finds who speaks, which only 'japanese_two_pass' can.
  speakers:: config.model_type == 'japanese_two_pass',
  cases:: ['ガ', 'ヲ', 'ニ', 'ガ２', 'ノ'],
  // How many phrases are scored in full as antecedents, and as arguments. With null, all are.
  shortlists:: if config.model_type == 'japanese_two_pass' then [10, 14],
  tag_dims:: { pos: 16, subpos: 16, conjugation: 16 },
  coreference_clues:: clues(coreference_clues + if config.speakers then ['wording'] else []),
  argument_clues:: clues(argument_clues),
  warmup_steps:: 200,

  reader:: {
    type: 'japanese',
    bounds: { whole: 300, answered: 180, context: 60, recalled: 24, ahead: 30, subjects: 4 },
    speakers: config.speakers,
    cases: config.cases,
    paths: false,
    token_indexers: { [tag]: indexer(tag) for tag in std.objectFields(config.tag_dims) },
  },
  dataset_reader: config.reader,
  validation_dataset_reader: config.reader,
  datasets_for_vocab_creation: ['train'],
  model: {
    type: config.model_type,
    cases: config.cases,
    objective: { margin: false },
    sentences_ahead: 3,
    agreement: true,
    [if config.model_type == 'japanese_two_pass' then 'entity_evidence']: true,
    [if config.shortlists != null then 'shortlists']: config.shortlists,
    [if config.speakers then 'speaker_scorer']: { hidden_dim: std.min(config.hidden_dim, 128) },
    encoder: {
      type: 'document',
      grammar: config.speakers,
      cues: true,
      word_embedder: {
        token_embedders: {
          [tag]: { type: 'embedding', vocab_namespace: tag, embedding_dim: config.tag_dims[tag] }
          for tag in std.objectFields(config.tag_dims)
        },
      },
      dropout: config.dropout,
    },
    mention_ranker: {
      features: checks.clues_left_on([config.coreference_clues], coreference_clues + ['wording']),
      hidden_dim: config.hidden_dim,
    },
    argument_scorer: {
      features: checks.clues_left_on([config.argument_clues], argument_clues),
      hidden_dim: config.hidden_dim,
      shared: true,
    },
  },
  local bucket = { type: 'bucket', batch_size: config.batch_size, sorting_keys: ['words'] },
  data_loader: { batch_sampler: bucket },
  validation_data_loader: { type: 'even', batch_sampler: bucket },
  trainer: {
    optimizer: { type: 'fused_adamw', weight_decay: 0.01 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: config.warmup_steps },
    grad_norm: 5.0,
    validation_metric: ['+coreference', '+case', '+zar', '+nominal_pas', '+bridging'],
    checkpointer: { type: 'kill_safe', keep_most_recent_by_count: 1 },
    callbacks: [{ type: 'sampling_schedule' }],
  },
};

local models = {
  accurate: shared + {
    local config = self,
    local transformer = { type: 'windowed_transformer', model_name: config.encoder },

    // Any model on the Hugging Face hub, or a folder that holds one.
    encoder:: xlm_r,
    // The sample's config sets this for every model, and only `fast` reads it.
    vectors:: null,
    // Goes between words, for an encoder that expects them apart.
    separator:: '',
    // Another encoder keeps all its layers, and each gets adapters.
    local layers = if config.encoder == xlm_r then { depth: 10, num_layers: 7, replay: true } else {},
    tuning:: { rank: 32, dropout: false, predict_in_bfloat16: true } + layers,
    encoder_lr:: 7e-4,
    hidden_dim:: 384,
    dropout:: 0.2,
    batch_subwords:: 450,
    batch_size:: 8,  // documents, in validation

    reader+:: { token_indexers+: { subwords: transformer + { separator: config.separator, even: true, overlap: 96 } } },
    model+: {
      temperatures: [1.57, 1.51],
      resolved_threshold: 0.68,
      encoder+: {
        word_embedder+: { token_embedders+: { subwords: transformer + config.tuning } },
        document_encoder: lstm(512, 512),
      },
    },
    data_loader: { batch_sampler: { type: 'mixture', max_tokens: config.batch_subwords, epochs_per_pass: { wac: 3 } } },
    trainer+: {
      num_epochs: 4,
      optimizer+: { lr: 1e-3, parameter_groups: [[['token_embedder_subwords'], { lr: config.encoder_lr }]] },
    },
  },

  large: models.accurate + {
    local config = self,

    encoder:: 'FacebookAI/xlm-roberta-large',
    tuning+:: { depth: 20, num_layers: 12, replay: true, eight_bits: true },
    encoder_lr:: 5e-4,
    model+: { temperatures: [1.23, 1.28], resolved_threshold: 0.75, person_threshold: 0.7, [if config.speakers then 'speaker_calibration']: [0.43, 0.1] },
    trainer+: { checkpointer+: { save_every_num_seconds: 1200 } },
  },

  fast: shared + {
    local config = self,
    local word_dim = std.foldl(function(sum, dim) sum + dim, std.objectValues(config.tag_dims), config.lemma_dim),

    // 'chive', or 'none' to learn lemma embeddings from nothing.
    vectors:: 'chive',
    // A shipped model or an archive to distil, or null.
    teacher:: null,
    // The sample's config sets this for every model, and only `accurate` reads it.
    batch_subwords:: null,
    lemma_dim:: 128,
    tag_dims+:: { first: 24, last: 24 },
    hidden_dim:: 128,
    dropout:: 0.25,
    batch_size:: 16,

    reader+:: { token_indexers+: { lemma: indexer('lemma') } },
    dataset_reader+: if config.teacher == null then {} else { type: 'knp_with_teacher', teacher: config.teacher },
    vocabulary: { min_count: { first: 3, last: 3 } },
    model+: {
      temperatures: [1.12, 1.22],
      resolved_threshold: 0.76,
      person_threshold: 0.75,
      [if config.speakers then 'speaker_calibration']: [0.52, -0.26],
      encoder+: {
        word_embedder+: {
          token_embedders+: {
            lemma: { vocab_namespace: 'lemma', embedding_dim: config.lemma_dim } + (
              if config.vectors == 'chive'
              then { type: 'chive_embedding', num_tuned: 2000, initializer: { common_words: 60000 } }
              else { type: 'embedding' }
            ),
          },
        },
        word_encoder: lstm(word_dim, 192),
        document_encoder: lstm(256, 256),
      },
    },
    trainer+: { num_epochs: 15, optimizer+: { lr: 0.003 } },
  },
};

std.mapWithKey(function(_, model) checks.only_its_settings(model), models)
