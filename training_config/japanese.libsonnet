// Shibata and Kurohashi (2018), with the sizes of section 7.2. A config adds `model_type` and the data paths.
// Fields with `::` are settings: a config overrides them, and the rest follows.
local checks = import 'checks.libsonnet';
local shared_clues = ['affinity', 'dependency', 'markers', 'sentence_distance', 'voices'];
local known_coreference_clues = shared_clues + ['string_match', 'synonym'];
local known_argument_clues = shared_clues + ['path', 'preference', 'salience', 'valency'];
local corpus_readers = ['preference', 'skip_gram_embedding', 'synonym', 'valency'];

checks.only_its_settings({
  local config = self,

  model_type:: error 'set model_type',
  cases:: ['ガ', 'ヲ', 'ニ', 'ガ２'],
  lemma_dim:: 100,
  // Where lemma embeddings start: 'chive', 'corpus' for skip-gram vectors of the training data, or a word2vec file.
  vectors:: 'chive',
  tag_dim:: 10,
  num_filters:: 33,
  filter_widths:: [1, 2, 3],
  hidden_dim:: 100,
  dropout:: 0.4,
  batch_size:: 16,
  warmup_steps:: 100,

  // The clues of Table 3. Set one to null to switch it off.
  coreference_clues:: {
    string_match: { type: 'string_match' },
    sentence_distance: { type: 'sentence_distance' },
    synonym: { type: 'synonym', initializer: { corpus: config.train_data_path } },
  },
  argument_clues:: {
    path: { type: 'path', encoder: { type: 'lstm', input_size: word_dim, hidden_size: config.hidden_dim } },
    preference: { type: 'preference', initializer: { corpus: config.train_data_path } },
    sentence_distance: { type: 'sentence_distance' },
  },

  // Clues that the paper does not have. Set one to null, or a whole group to {}.
  extra_coreference_clues:: {
    dependency: { type: 'dependency' },
    markers: { type: 'markers' },
  },
  extra_argument_clues:: {
    dependency: { type: 'dependency' },
    markers: { type: 'markers' },
    salience: { type: 'salience' },
    valency: { type: 'valency', initializer: { corpus: config.train_data_path } },
  },

  // --overrides are applied after Jsonnet has run. So a part that reads the training data is told which corpus that
  // is here, and then reads the one that the run really trains on.
  local follow(part) =
    local reads_corpus = std.isObject(part) && std.member(corpus_readers, std.get(part, 'type'));
    if reads_corpus && std.get(std.get(part, 'initializer', {}), 'corpus') == config.train_data_path
    then part { initializer+: { train_data_path: config.train_data_path } }
    else part,
  local clues(groups, known) = std.mapWithKey(function(_, clue) follow(clue), checks.clues_left_on(groups, known)),

  local tags = ['pos', 'subpos', 'conjugation'],
  local word_dim = config.lemma_dim + std.length(tags) * config.tag_dim,

  dataset_reader: {
    type: 'knp',
    cases: config.cases,
    token_indexers: {
      [feature]: { type: 'single_id', namespace: feature, feature_name: feature + '_' }
      for feature in ['lemma'] + tags
    },
  },
  datasets_for_vocab_creation: ['train'],
  vocabulary: { min_count: { lemma: if config.vectors == 'chive' then 1 else 2 } },
  model: {
    type: config.model_type,
    cases: config.cases,
    temperatures: [0.56, 1.35],  // scripts/calibrate.py found these for the shipped `joint`
    encoder: {
      type: 'cnn_lstm',
      word_embedder: {
        token_embedders: {
          lemma: { vocab_namespace: 'lemma', embedding_dim: config.lemma_dim } + (
            if config.vectors == 'chive'
            then { type: 'chive_embedding', num_tuned: 200, initializer: { common_words: 60000 } }
            else if config.vectors == 'corpus'
            then follow({ type: 'skip_gram_embedding', initializer: { corpus: config.train_data_path } })
            else { type: 'embedding', pretrained_file: config.vectors }
          ),
        } + {
          [tag]: { type: 'embedding', vocab_namespace: tag, embedding_dim: config.tag_dim }
          for tag in tags
        },
      },
      word_pooler: {
        type: 'cnn',
        embedding_dim: word_dim,
        num_filters: config.num_filters,
        ngram_filter_sizes: config.filter_widths,
        conv_layer_activation: 'tanh',
      },
      sentence_encoder: {
        type: 'lstm',
        input_size: config.num_filters * std.length(config.filter_widths),
        hidden_size: config.hidden_dim,
        bidirectional: true,
      },
      dropout: config.dropout,
    },
    mention_ranker: {
      features: clues([config.coreference_clues, config.extra_coreference_clues], known_coreference_clues),
      hidden_dim: config.hidden_dim,
    },
    argument_scorer: {
      features: clues([config.argument_clues, config.extra_argument_clues], known_argument_clues),
      hidden_dim: config.hidden_dim,
    },
  },
  data_loader: { batch_sampler: { type: 'bucket', batch_size: config.batch_size, sorting_keys: ['sentences'] } },
  validation_data_loader: config.data_loader + { type: 'even' },
  trainer: {
    num_epochs: 14,
    optimizer: { type: 'adam', lr: 0.004 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: config.warmup_steps },
    grad_norm: 5.0,
    checkpointer: { type: 'kill_safe' },
    validation_metric: ['+coreference', '+case', '+zar'],
    callbacks: [{ type: 'sampling_schedule' }, { type: 'checkpoint_averaging', num_checkpoints: 5 }],
  },
})
