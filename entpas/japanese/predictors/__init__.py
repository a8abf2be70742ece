from entpas.japanese.predictors.japanese import JapanesePredictor

__all__ = ["JapanesePredictor"]
