"""A table with a column of speakers, as one transcript for each id."""

from collections.abc import Iterable, Iterator

from entpas.errors import InputError
from entpas.io.json_lines import Record, list_names, text_of
from entpas.io.sources import Source
from entpas.io.tables import find_column
from entpas.reading.blocks import Prose, Style
from entpas.reading.formats.building import ProseBuilder

Turn = tuple[str, str]
"""The speaker, or nothing for narration, and the text."""


def gather(records: Iterable[Record | InputError], source: Source) -> Iterator[tuple[str, list[Turn]] | InputError]:
    """Yields each faulty row's error, and then each transcript with its id. A row with no id goes on with the last."""
    transcripts: dict[str, list[Turn]] = {}
    document_id, has_speakers = source.default_id, False
    for record in records:
        if isinstance(record, InputError):
            yield record
            continue
        try:
            text = text_of(record, source.name)
        except InputError as error:
            yield error
            continue
        column = find_column(list(record.fields), [str(source.speaker_column)], source, record.line)
        has_speakers = has_speakers or column is not None
        speaker = record.fields[column] if column else None
        if source.id_column is not None and record.has_own_id:
            document_id = record.id
        transcripts.setdefault(document_id, []).append(
            (" ".join(str("" if speaker is None else speaker).split()), text)
        )
        last = record
    if transcripts and not has_speakers:
        problem = f'there is no column "{source.speaker_column}"; choose one of {list_names(last.fields)}'
        raise InputError(source.name, None, f"{problem} with --speaker-column")
    yield from transcripts.items()


def read(turns: Iterable[Turn]) -> Prose:
    builder = ProseBuilder(Style.PLAIN)
    for speaker, text in turns:
        if text.strip():
            builder.start_block(is_turn=bool(speaker))
            if speaker.strip("?？"):  # A question mark is someone unknown.
                builder.add_name(speaker, mark=": " if speaker[-1] < "\u3000" else "：")
            builder.add(text.strip())
    return builder.extracted()
