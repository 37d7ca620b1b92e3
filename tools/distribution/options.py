"""Reads a program's options from its --help, so that manuals and completion cannot fall behind."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

# As cxxopts lays it out: `  -d, --define NAME=VALUE    Set a variable`.
OPTION_LINE = re.compile(r" {2}(?:(-\w)(?:, (--[\w-]+))?| {4}(--[\w-]+))(?: (\S+))?(?: {2,}(.*))?")
CHOICES = re.compile(r"(\w+(?:, \w+)* or \w+)(?: \(|$)")


@dataclass
class Option:
    flags: list[str]
    argument: str | None
    text: str

    def choices(self) -> list[str]:
        """The argument's values, if it is a literal word or the text is a list such as `tsv, csv or json`."""
        if self.argument and self.argument.islower():
            return [self.argument]
        listed = CHOICES.match(self.text)
        return re.split(", | or ", listed[1]) if listed else []


def options_of(program: Path) -> list[Option]:
    help_text = subprocess.run([program, "--help"], check=True, stdout=subprocess.PIPE, text=True).stdout
    options: list[Option] = []
    for line in help_text.splitlines():
        if found := OPTION_LINE.fullmatch(line.rstrip()):
            options.append(Option([flag for flag in found.group(1, 2, 3) if flag], found[4], found[5] or ""))
        elif options and line.startswith(" " * 8):
            options[-1].text = f"{options[-1].text} {line.strip()}".strip()
    return options
