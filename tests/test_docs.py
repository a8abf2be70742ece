"""The docs, held to the code and to each other."""

import inspect
import pkgutil
import re

import pytest

import entpas
from tests.support import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
API = (ROOT / "docs/api.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^#+ `([\w.]+)`\n(.*?)(?=^#|\Z)", API, re.MULTILINE | re.DOTALL))


def documented_names(section):
    """Each name that opens an item of a list, with its parameters or None."""
    cells = re.findall(r"^- (`.*?`): ", section, re.MULTILINE)
    return {found[1]: found[2] for cell in cells for found in re.finditer(r"`(\w+)(?:\((.*?)\))?`", cell)}


@pytest.mark.parametrize("path", SECTIONS)
def test_the_api_reference_has_real_names_and_their_parameters(path):
    owner, names = pkgutil.resolve_name(path), documented_names(SECTIONS[path])
    assert names
    for name, parameters in names.items():
        if parameters is not None:
            real = [
                parameter for parameter in inspect.signature(getattr(owner, name)).parameters if parameter != "self"
            ]
            assert parameters == ", ".join(real), name
        elif not hasattr(owner, name) and name not in getattr(owner, "__dataclass_fields__", ()):
            assert f"self.{name}:" in inspect.getsource(owner), name


def test_the_api_reference_has_all_that_the_package_exports():
    assert sorted(documented_names(SECTIONS["entpas"])) == sorted(entpas.__all__)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings], (
                anchor
            )
