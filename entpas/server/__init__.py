"""`entpas serve`: the readers and the outputs of the command line, over HTTP and in a page."""
