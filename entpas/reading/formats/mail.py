"""The body of a mail, as turns: its sender's, and those of the mails that it quotes."""

import email
import email.policy
import re
from collections.abc import Iterator, Sequence
from email.message import EmailMessage
from itertools import groupby
from typing import Any, NamedTuple

from entpas.errors import InputError
from entpas.io.limits import check_size
from entpas.io.sources import Source, check_decoded, undecodable
from entpas.reading.blocks import Prose, Style
from entpas.reading.formats.building import ProseBuilder
from entpas.reading.formats.html import HtmlReader
from entpas.reading.formats.packed import content_of

_QUOTE_MARKS = re.compile(r"(?: {0,3}[>＞] ?)*")
_ADDRESS = r"[(<\[]+(?:mailto:)?(?P<address>[^\s<>@]+@[^\s<>()\[\]]+)[>)\]]+"
# 2024年5月1日 10:00 山田 <y@example.org>: and On Monday at 10:00, Ana wrote:
_ATTRIBUTION = re.compile(
    rf"""(?:.*\d:\d\d(?::\d\d)?(?:\s?[AP]M|\s[+-]\d{{4}})?(?:[,、\s]|に\s)* | (?:On|El)\s.*\d,\s)?
    (?P<name>[^<>]*?)\s*(?:{_ADDRESS})?\s*(?P<verb>wrote|escribió|のメール|(?:さん)?[はが]書きました)?\s*[:：]\s*""",
    re.VERBOSE,
)
_LONGEST_ATTRIBUTION = 200
# Outlook, and any program that forwards, puts the old mail's headers above its text.
_HEADER = re.compile(
    r"""\s*(?: (?P<sender>from|差出人|送信者|de) | (?P<addressees>to|宛先|para)
    | cc|date|sent|subject|日時|日付|送信日時|件名|fecha|enviado(?:\ el)?|asunto )\s*[:：](?P<value>.*)""",
    re.VERBOSE | re.IGNORECASE,
)
_OPENS_OLD_MAIL = re.compile(r"\s*[-_]{3,80}[^-_]{0,40}[-_]{3,80}\s*")


class _Voice(NamedTuple):
    depth: int
    sender: str = ""
    addressees: Sequence[str] = ()


def read(source: Source) -> Prose:
    content = content_of(source).removeprefix(b"\xef\xbb\xbf").lstrip()
    message = email.message_from_bytes(content, policy=email.policy.default)
    if not message.keys():
        raise InputError(source.name, 1, "this mail has no headers; if it is plain text, add --input text")
    body = _body(message, source)
    check_size(len(body), source.name)
    senders, addressees = (_names(message[header]) for header in ("from", "to"))
    known = {**addressees, **senders}
    own = _Voice(0, next(iter(senders.values()), ""), list(addressees.values()))
    builder = ProseBuilder(Style.PLAIN)
    for voice, lines in groupby(_lines(body, own, known), key=lambda line: line[0]):
        text = "\n".join(line for _, line in lines).strip("\n")
        if text.strip(">＞ \t\n"):
            builder.start_block(is_turn=bool(voice.sender or voice.depth), opens_section=True)
            if voice.sender:
                builder.add_outside(f"{'> ' * voice.depth}From: ")
                builder.add_name(voice.sender)
                for position, addressee in enumerate(voice.addressees):
                    builder.add_outside(", " if position else f"\n{'> ' * voice.depth}To: ")
                    builder.add_name(addressee)
                builder.add_outside("\n")
            builder.add(text)
    return builder.extracted()


def _body(message: EmailMessage, source: Source) -> str:
    part: Any = message.get_body(("plain", "html"))
    if part is None:
        is_encrypted = message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime")
        raise InputError(source.name, None, "this mail is encrypted" if is_encrypted else "this mail has no text")
    content, encoding = part.get_payload(decode=True), source.encoding or part.get_content_charset("utf-8")
    # Mail programs mean these names' larger sets of characters, which have ①.
    if encoding == "iso-2022-jp":
        content, encoding = content.replace(b"\x1b$B", b"\x1b$(Q").replace(b"\x1b(J", b"\x1b(B"), "iso-2022-jp-2004"
    try:
        text = check_decoded(content.decode("cp932" if encoding == "shift_jis" else encoding), source.name)
    except (UnicodeError, LookupError) as error:
        raise undecodable(source.name, encoding) from error
    if part.get_content_subtype() == "html":
        reader = HtmlReader(ProseBuilder(), quote_mark="> ")
        reader.read(text, (0, len(text)))
        return reader.builder.extracted().text
    if str(part.get_param("format")).lower() == "flowed":  # A line that ends in a space goes on (RFC 3676).
        space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"(?<!^--)(?<=[^\s>]) \r?\n(?:>+ ?)?(?=[^\s>])", space, text, flags=re.MULTILINE)
    return text


def _names(header: Any) -> dict[str, str]:
    """The name of each address of a header."""
    names = {}
    for address in header.addresses if header else ():
        name = (address.display_name or address.username).encode("utf-8", "surrogateescape")
        names[address.addr_spec.lower()] = " ".join(name.decode("utf-8", "replace").split())
    return {address: name for address, name in names.items() if name}


def _lines(body: str, own: _Voice, known: dict[str, str]) -> Iterator[tuple[_Voice, str]]:
    """Each line with who wrote it. Those that only say who wrote the next ones are left out."""
    lines = body.splitlines()
    depths = [len(_QUOTE_MARKS.match(line)[0].replace(" ", "")) for line in lines]  # type: ignore[index]
    bare = [_QUOTE_MARKS.sub("", line, count=1) for line in lines]
    voices = {0: own}
    number = 0
    while number < len(lines):
        depth, line = depths[number], bare[number]
        first = last = number + bool(_OPENS_OLD_MAIL.fullmatch(line))
        while last < min(len(lines), first + 8) and _HEADER.match(bare[last]):
            last += 1
        headers = [header for text in bare[first:last] if (header := _HEADER.match(text))]
        senders = [header["value"] for header in headers if header["sender"]]
        if senders and len(headers) > 1:
            listed = [header["value"] for header in headers if header["addressees"]]
            addressees = [_name_in(one, known) for one in re.split(r";|(?<=>),", "".join(listed)) if one.strip()]
            voices[depth] = _Voice(depth, _name_in(senders[0], known), list(filter(None, addressees)))
            number = last
            continue
        opens_quote = any(deeper > depth for deeper in depths[number + 1 : number + 3])
        said = _ATTRIBUTION.fullmatch(line) if opens_quote and len(line) < _LONGEST_ATTRIBUTION else None
        if said and (said["address"] or said["verb"]):
            voices[depth + 1] = _Voice(depth + 1, _name_in(f"{said['name']} <{said['address'] or ''}>", known))
        else:
            yield voices.get(depth, _Voice(depth)), lines[number]
        number += 1


def _name_in(mailbox: str, known: dict[str, str]) -> str:
    """Of `山田 <y@example.org>`. One person has one name, so that of the mail's own headers comes first."""
    name, address = re.match(r"([^<\[]*)[<\[]?(?:mailto:)?([^>\]]*)", mailbox).groups()  # type: ignore[union-attr]
    name = name.strip(" \t\"'")
    return known.get((address or name).lower()) or name or address.partition("@")[0]
