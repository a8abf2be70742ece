"""The parts that a model is put together from. In shape comments, `candidates` are the columns of `candidates.py`."""
