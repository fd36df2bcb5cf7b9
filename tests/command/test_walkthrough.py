"""The listings in docs/walkthrough.md are what the compiler gives."""
import re

from support import ROOT, CommandTest

BLOCKS = re.findall(r"^```([^\n]+)\n(.*?)^```$", (ROOT / "docs/walkthrough.md").read_text(), re.M | re.S)
COMMANDS = {
    "ir unoptimised": ("build", "sentry.ruse", "--emit", "ir", "--no-optimise", "-o", "-"),
    "ir": ("build", "sentry.ruse", "--emit", "ir", "-o", "-"),
    "bytecode": ("disasm", "sentry.ruse"),
}


def without_comments(listing: str) -> str:
    return re.sub(r" *//.*|^ *;.*\n", "", listing, flags=re.M)


class Walkthrough(CommandTest):
    def test_each_listing_is_part_of_the_real_one(self) -> None:
        blocks = dict(BLOCKS)
        self.write("sentry.ruse", blocks["ruse"])
        for kind, command in COMMANDS.items():
            real = without_comments(self.ruse(*command).stdout)
            for part in without_comments(blocks[kind]).split("...\n"):
                self.assertIn(part, real)
