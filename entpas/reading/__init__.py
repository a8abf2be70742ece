"""A file → documents → blocks of prose, for either language.

`documents` picks the reader of a file, and those in `formats` say what of it is prose. `paragraphs` then reads that as
a person does, with `plain` for marks, `furniture` for page breaks and `wrapping` for margins. Each step gives a `Prose`
(`blocks`), whose offsets lead back to the user's text.
"""
