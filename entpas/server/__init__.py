"""`entpas serve`: the readers and the outputs of the command line, over HTTP and in a page.

The underscores keep `allennlp --include-package entpas` from importing those modules, and so from needing FastAPI.
"""
