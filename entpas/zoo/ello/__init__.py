"""The Spanish models and baselines, and their reader, metrics and predictor."""
