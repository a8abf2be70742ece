"""Turns a page into what a reader reads, before any sentence is looked for.

`marks` drops what is not read aloud, `wrapping` joins hard-wrapped lines, `speakers` finds who says each line, and
`page` puts the three together. `quotes` says how deep each phrase stands. Offsets lead back to the user's text.
"""
