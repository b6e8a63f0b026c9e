"""The commands of the README and the manual work, and their links and names lead somewhere."""

import functools
import re
from pathlib import Path

import manual
import pytest
from user import BUILD, OSU018, ROOT, expect, follow_page

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
WRITTEN_PAGES = [page for page in PAGES if page.parent.name != "registers"]
OTHER_TESTS = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))


def is_followed_elsewhere(page):
    return re.search(rf'follow_\w+\(\s*"(docs/\w+/)?{page.name}"', OTHER_TESTS)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def code_in(page):
    """Each line of the page's commands and plain blocks, and each `span` of its text."""
    parts = page.read_text(encoding="utf-8").replace("\\\n", " ").split("```")
    for text in parts[::2]:
        yield from (" ".join(span.split()) for span in re.findall(r"`([^`]+)`", text))
    for block in parts[1::2]:
        language, *lines = block.splitlines()
        if language in ("", "text", "sh", "yaml"):
            yield from lines


@functools.cache
def output_of(*words):
    return expect(*words).stdout


def unknown_names_in_command(name, rest):
    if name not in re.findall(r"^  ([a-z]+) ", output_of("--help"), re.MULTILINE):
        return [name]
    options = f"{rest} ".partition(" -- ")[0].partition(" | ")[0]
    known = output_of(name, "--help")
    if f"\n  {rest.partition(' ')[0]} DIR" in known:
        known += output_of(name, rest.split()[0], "--help")
    used = re.findall(r"(?<![=\w-])--[a-z][a-z-]*", options)
    unknown = [option for option in used if not re.search(rf"{option}(?![\w-])", known)]
    for module in re.findall(r"--(?:module|unit) ([a-z]\w+)", options):
        unknown += [] if any(ROOT.glob(f"rtl/*/{module}.sv")) else [module]
    return unknown


def unknown_names(code):
    """The commands, options, modules, settings, benchmarks and source files that do not exist."""
    unknown = []
    if command := re.match(r"\s*cryptovp ([a-z]+)(?: +(.*)|$)", code):
        unknown += unknown_names_in_command(command[1], command[2] or "")
    settings = re.findall(r"^(\w+)\.(\w+)", output_of("list", "settings"), re.MULTILINE)
    for part, key in re.findall(r"--(?:set|vary|keep)[ =](\w+)\.(\w+)", code):
        if part in dict(settings) and (part, key) not in settings:
            unknown.append(f"{part}.{key}")
    for name, argument in re.findall(r"\./build\.sh ([a-z]+) ?([a-z_]*)", code):
        if f"    {name})\n" not in (ROOT / "build.sh").read_text():
            unknown.append(name)
        if name == "bench" and argument and not any(ROOT.glob(f"tests/bench/bench_{argument}.*")):
            unknown.append(argument)
    folders = "cmake|docs|examples|firmware|models|platform|rtl|tests|tools"
    for path in re.findall(rf"(?<![\w/.-])(?:{folders})/[\w./*<-]*", code):
        is_placeholder = re.search("foo|NAME|[*<]", path)
        if not is_placeholder and not (ROOT / path).exists():
            unknown.append(path)
    return unknown


@pytest.mark.parametrize(
    "page",
    [
        str(page.relative_to(ROOT))
        for page in WRITTEN_PAGES
        if "```sh\n" in page.read_text(encoding="utf-8") and not is_followed_elsewhere(page)
    ],
)
def test_the_commands_run_and_print_what_the_page_shows(page, request):
    if page == "docs/guides/synthesis.md" and not OSU018.exists():
        pytest.skip("the cell library osu018 is not installed")
    variables = manual.stand_in_for_clone(BUILD)
    if "$PREFIX/share" in (ROOT / page).read_text(encoding="utf-8"):
        variables["PREFIX"] = str(request.getfixturevalue("prefix"))
    follow_page(page, **variables)


@pytest.mark.parametrize(
    ("shown", "is_accepted"),
    [
        ("  compute 868,000 cycles 15.0% ####", True),
        ("  compute 434,000 cycles 15.2% #####", False),
        ("  transfer 868,062 cycles 15.2% #####", False),
        ("digest=0123abcd", True),
        ("digest=0123abce", False),
    ],
)
def test_shown_output_is_compared_with_the_real_one(shown, is_accepted):
    printed = "digest=0123abcd\n  compute    868,062 cycles   15.2%  #####\n"
    assert manual.is_printed(shown, printed) == is_accepted


def test_all_shown_output_follows_the_commands_that_print_it():
    for page in WRITTEN_PAGES:
        text = page.read_text(encoding="utf-8")
        compared = [step for step in manual.STEP.finditer(text) if step[2] is not None]
        assert len(compared) == text.count("```output\n"), page


def test_every_name_in_a_command_exists():
    """This also covers the commands that no test can run, such as those for a cluster."""
    wrong = "cryptovp synth x --unit absent --fast --set bus.width=8 examples/none"
    assert unknown_names(wrong) == ["--fast", "absent", "bus.width", "examples/none"]
    unknown = [
        f"{page.name}: {name}"
        for page in WRITTEN_PAGES
        for code in code_in(page)
        for name in unknown_names(code)
    ]
    assert unknown == []


def test_the_walks_through_the_code_name_what_is_in_each_file():
    text = (ROOT / "docs/internals/walkthroughs.md").read_text(encoding="utf-8")
    places = re.findall(r"`([\w:]+)`\s+in\s+`(\w+/[\w./]+)`", text)
    assert places
    missing = [
        f"{path}: {name}"
        for name, path in places
        if not re.search(rf"\b{name}\b", (ROOT / path).read_text(encoding="utf-8"))
    ]
    assert missing == []


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_every_path_that_the_rtl_names_exists():
    sources = [path.read_text() for path in ROOT.glob("rtl/*/*.sv")]
    named = set(re.findall(r"\b(?:docs|models|rtl)/[\w/-]+\.\w+", "".join(sources)))
    assert len(named) > 5
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_no_line_but_a_tables_has_over_100_columns():
    for page in WRITTEN_PAGES:
        lines = page.read_text(encoding="utf-8").splitlines()
        assert [line for line in lines if len(line) > 100 and line[0] != "|"] == [], page


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    names = [str(page.relative_to(ROOT)) for page in WRITTEN_PAGES[1:]]
    assert [name for name in names if name not in readme] == []
