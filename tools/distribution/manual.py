"""Fills in the templates of the manual pages."""

from pathlib import Path

from distribution.options import Option

TEMPLATES = Path(__file__).parent / "manuals"


def roff(text: str) -> str:
    return text.replace("\\", r"\e").replace("-", r"\-").replace("`", r"\(ga").replace("~", r"\(ti")


def paragraph(option: Option) -> str:
    flags = ", ".join(rf"\fB{roff(flag)}\fR" for flag in option.flags)
    argument = rf" \fI{roff(option.argument)}\fR" if option.argument else ""
    return f".TP\n{flags}{argument}\n\\&{roff(option.text)}."


def manual_page(template: Path, options: list[Option], version: str) -> str:
    return template.read_text().replace("@VERSION@", version).replace("@OPTIONS@", "\n".join(map(paragraph, options)))
