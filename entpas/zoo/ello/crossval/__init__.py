"""Cross-validation: folds, a run of each system on each, and their comparison."""
