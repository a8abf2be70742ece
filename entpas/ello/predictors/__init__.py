from entpas.ello.predictors.ello import ElloPredictor

__all__ = ["ElloPredictor"]
