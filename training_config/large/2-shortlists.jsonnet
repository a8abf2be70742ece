// Adds shortlists to an archive of 1-speakers.jsonnet that has none, which ARCHIVE names. All else stays fixed.
(import '1-speakers.jsonnet') + {
  data_loader+: { batches_per_epoch: 220 },
  trainer+: { no_grad: ['^(?!.*_shortlist)'], optimizer: { type: 'fused_adamw', lr: 3e-3, weight_decay: 0.05 } },
}
