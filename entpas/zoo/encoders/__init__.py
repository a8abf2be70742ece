"""Hub transformers as token embedders, and what makes encoders quick to train on a CPU."""
