"""From a parsed Document to its Analysis: what a model is asked, and how its scores are read."""
