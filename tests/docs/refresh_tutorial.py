"""Puts today's real output into the tutorial: `python -m tests.docs.refresh_tutorial`.

It plays the commands at full size, which takes a few minutes. The prose quotes some of the figures,
so read it afterwards.
"""

from contextlib import chdir
from tempfile import TemporaryDirectory

from tests.docs.manual import DOCS, blocks, commands, excerpt, run, save

if __name__ == "__main__":
    page = DOCS / "tutorial.md"
    text = page.read_text("utf-8")
    with TemporaryDirectory() as folder, chdir(folder):
        for block in blocks(page):
            if block.language == "sh":
                printed = "".join(run(arguments) for arguments in commands(block))
            elif block.language == "text":
                start = f"{block.prose}```text\n"
                text = text.replace(start + block.text, start + excerpt(printed, block))
            else:
                save(block)
    page.write_text(text, "utf-8")
