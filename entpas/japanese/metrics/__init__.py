"""The measures of the paper's Tables 1 and 2 and footnote 7."""

from entpas.japanese.metrics.analysis_scores import AnalysisScores

__all__ = ["AnalysisScores"]
