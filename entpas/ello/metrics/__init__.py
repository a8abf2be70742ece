"""The measures of Tables 6 to 9."""

from entpas.ello.metrics.tagging_scores import TaggingScores

__all__ = ["TaggingScores"]
