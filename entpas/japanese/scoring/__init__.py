"""An analysis against a corpus's answers."""
