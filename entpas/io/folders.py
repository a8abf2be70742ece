"""Finds the files under a folder, accounts for all that it leaves out, and gives each file a name of its own."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path, PurePath

from entpas.errors import InputError
from entpas.io.sources import ending_of, without_gz

_KINDS_SHOWN = 10


class Listing:
    """The files of a folder that have one of `endings`. Names that start with a dot are hidden, and do not count."""

    def __init__(self, folder: str, endings: Collection[str]) -> None:
        self.folder, self._endings = folder, endings
        self.files: list[PurePath] = []
        """Relative to the folder."""
        self.faults: list[InputError] = []
        """One for each folder that could not be read."""
        self._left_out: Counter[str] = Counter()

    @classmethod
    def of_folder(cls, folder: Path | str, endings: Collection[str]) -> "Listing":
        """Lists a folder on this machine, in the order of the files' paths."""
        listing = cls(str(folder), endings)
        for parent, subfolders, names in os.walk(folder, onerror=listing._note_fault):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            for name in subfolders:
                if os.path.islink(os.path.join(parent, name)):
                    listing._left_out["linked folder"] += 1
            for name in names:
                path = os.path.join(parent, name)
                if os.path.exists(path) and not os.path.isfile(path):
                    listing._left_out["pipe or device"] += 1
                else:
                    listing.add(Path(path).relative_to(folder))  # A broken link is a fault once it is opened.
        listing.files.sort()
        return listing

    def add(self, file: PurePath) -> None:
        if any(part.startswith(".") for part in file.parts):
            return
        ending = ending_of(file.name)
        if ending in self._endings:
            self.files.append(file)
        else:
            self._left_out[ending if ending[1:].isalnum() else "with no ending"] += 1

    def _note_fault(self, error: OSError) -> None:
        self.faults.append(InputError(str(error.filename), None, f"cannot read this folder: {error.strerror}"))

    def check_not_empty(self) -> None:
        if not self.files and not self.faults:
            problem = f"this folder has no {' or '.join(self._endings)} file"
            raise InputError(self.folder, None, f"{problem}, but {self._kinds()}" if self._left_out else problem)

    def note(self) -> str | None:
        """Says what was left out, if anything was."""
        if not self._left_out:
            return None
        return f"{self.folder}: left out {self._left_out.total():,} of its entries: {self._kinds()}"

    def _kinds(self) -> str:
        ranked = sorted(self._left_out.items(), key=lambda item: (-item[1], item[0]))
        kinds = [f"{count:,} {kind}" for kind, count in ranked[:_KINDS_SHOWN]]
        if len(ranked) > _KINDS_SHOWN:
            kinds.append("and others")
        return ", ".join(kinds)


def unique_names(files: Sequence[tuple[str, PurePath]]) -> list[str]:
    """Names each file, given its whole path and its path inside the folder that the user named.

    A name is the second without its ending, such as `2023/a`. Files that would share one keep more of their paths.
    """
    choices = []
    for whole, inside in files:
        whole_path = PurePath(whole).as_posix()
        choices.append((_without_ending(inside.as_posix()), inside.as_posix(), _without_ending(whole_path), whole_path))
    names = [choice[0] for choice in choices]
    for length in range(1, 4):
        names_now = Counter(names)
        longer_names = Counter(choice[length] for choice in choices)
        for index, choice in enumerate(choices):
            if names_now[names[index]] > 1 and longer_names[choice[length]] == 1:
                names[index] = choice[length]
    return names


def _without_ending(path: str) -> str:
    return without_gz(path).with_suffix("").as_posix()
