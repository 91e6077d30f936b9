"""Runs the examples in Markdown pages, each page in a new folder.

A block opened with ```LANGUAGE file=NAME is saved as NAME. In a ```console block, a line that
starts with "$ " is a command, and the lines after it are what it prints on both streams. There a
line "..." stands for any lines. Relative links must lead to files and to their headings, and a
path into the source, such as `src/base`, must exist. A ```python block is run, and a ```pycon block
is a doctest, with the names of the blocks before it.
"""

import contextlib
import doctest
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:[^\n]*[\\|]\n)*[^\n]*)\n", re.M)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
HEADING = re.compile(r"^#+ (.*)", re.M)
SOURCE_PATH = re.compile(r"`((?:src|tests|scripts|cmake|bench)/[a-z0-9_./-]+)`")
ROOT = Path(__file__).resolve().parents[2]
FIRST_CRASH_CODE = 99  # a sanitizer's; those of the shell and of signals are above it


def lines(text):
    return "".join(line.rstrip() + "\n" for line in text.rstrip().splitlines())


def matches(expected, printed):
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line)
                      for line in lines(expected).splitlines(keepends=True))
    return re.fullmatch(pattern, lines(printed))


def run_commands(block, folder):
    parts = COMMAND.split(block)
    if parts[0].strip() or len(parts) == 1:
        yield f"a console block must start with a command:\n{block}"
    status = 0
    for command, expected in zip(parts[1::2], parts[2::2]):
        script = f"(exit {status}); " + command.replace("scripts/run ", "zermelo ")
        result = subprocess.run(["bash", "-c", script], cwd=folder, stdin=subprocess.DEVNULL,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        status = result.returncode
        shows_failure = expected.replace("...", "").strip() and 0 < status < FIRST_CRASH_CODE
        if matches(expected, result.stdout) and (status == 0 or shows_failure):
            yield None
        else:
            yield f"$ {command}\nshould print\n{expected}but exited with {status}, and printed\n" \
                  f"{result.stdout}"


def run_python(language, block, names, folder):
    with contextlib.chdir(folder):
        if language == "python":
            exec(block, names)
            return
        test, report = doctest.DocTestParser().get_doctest(block, {}, "a block", None, 0), []
        test.globs = names
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        result = runner.run(test, out=report.append, clear_globs=False)
    yield "".join(report) if result.attempted else f"a pycon block has no example:\n{block}"


def anchors(page):
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in HEADING.findall(BLOCK.sub("", page.read_text()))]


def check_references(page, prose):
    for target, anchor in LINK.findall(prose):
        file = page.parent / target if target else page
        found = file.exists() and (not anchor or anchor in anchors(file))
        yield None if found else f"the link to {target}#{anchor} is broken"
    for path in SOURCE_PATH.findall(prose):
        yield None if (ROOT / path).exists() else f"{path} does not exist"


def check_page(page):
    text = page.read_text()
    yield from check_references(page, BLOCK.sub("", text))
    names = {"__name__": "page"}
    with tempfile.TemporaryDirectory(dir=".") as folder:
        for heading, block in BLOCK.findall(text):
            if " file=" in heading:
                path = Path(folder, heading.split(" file=")[1].strip())
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(block)
                os.chmod(path, 0o755 if block.startswith("#!") else 0o644)
            elif heading == "console":
                yield from run_commands(block, folder)
            elif heading in ("python", "pycon"):
                yield from run_python(heading, block, names, folder)


def main():
    results = [(page, fault) for page in sys.argv[1:] for fault in check_page(Path(page))]
    faults = [f"{page}: {fault}" for page, fault in results if fault]
    print(*faults, f"{len(results)} examples and links, {len(faults)} wrong", sep="\n")
    sys.exit(1 if faults or not results else 0)


main()
