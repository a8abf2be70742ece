"""Documents to AllenNLP Instances."""
