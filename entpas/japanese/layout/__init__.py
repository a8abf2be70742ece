"""What is Japanese in reading a page, before any sentence is looked for.

`marks` drops ruby and notes, `speakers` finds who says each line, and `page` gives those to `entpas.reading`. `quotes`
says how deep each phrase stands.
"""
