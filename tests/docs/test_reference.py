"""The pages link to what exists, and the reference leaves out no command, flag or function."""

import re

import pytest

import balance
from tests.docs.manual import DOCS, FENCE, MAIN_JOB, ROOT, run

PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
OPTIONS = (DOCS / "reference/options.md").read_text("utf-8")


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def links(page):
    """The file and the anchor of each link that stays in this repository."""
    for target in re.findall(r"\]\(([^):\s]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page.resolve(), anchor


def anchors(page):
    """The anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def test_the_readme_links_to_every_page_and_names_the_main_job():
    linked = {path for path, _ in links(ROOT / "README.md")}
    assert {page.resolve() for page in DOCS.rglob("*.md")} <= linked
    assert MAIN_JOB in (ROOT / "README.md").read_text("utf-8")


def test_every_page_that_the_code_or_the_data_names_exists():
    files = [*ROOT.glob("balance/**/*.py"), *ROOT.glob("data/**/*.toml"), ROOT / "pyproject.toml"]
    text = "\n".join(file.read_text("utf-8") for file in files)
    named = set(re.findall(r"docs/[\w/-]+\.md", text))
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_command_and_flag_is_in_the_options_reference():
    names = re.findall(r"^  (\w+)  ", run(["--help"]).partition("Commands:")[2], re.MULTILINE)
    assert "sweep" in names
    assert set(names) == set(re.findall(r"^\| `balance (\w+)", OPTIONS, re.MULTILINE))

    helps = "".join(run([name, "--help"]) for name in names)
    flags = set(re.findall(r"^  (--[\w-]+)", helps, re.MULTILINE))
    assert flags == set(re.findall(r"`(--[\w-]+)", OPTIONS))


def test_every_public_function_is_in_the_python_reference():
    page = (DOCS / "reference/python.md").read_text("utf-8")
    functions = {name for name in balance.__all__ if name.islower()}
    assert functions == set(re.findall(r"`balance\.([a-z]\w+)", page))
