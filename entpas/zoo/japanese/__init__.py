"""The Japanese models, and their readers, metrics and predictor."""
