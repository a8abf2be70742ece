"""All that imports torch, AllenNLP or transformers: training, archives and export."""
