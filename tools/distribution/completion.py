"""Completion scripts for bash, zsh and fish."""

import re
import shlex

from distribution.options import Option

BASH = """\
_{program}() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} flag=${{COMP_WORDS[COMP_CWORD - 1]}}
  # Bash cuts `--flag=value` into three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $flag == = ]]; then
    flag=${{COMP_WORDS[COMP_CWORD - 2]}}
  fi
  COMPREPLY=()
  case $flag in
{cases}
    *) mapfile -t COMPREPLY < <(compgen -W '{flags}' -- "$word") ;;
  esac
}}
complete -o filenames -F _{program} {program}
"""


def bash_case(option: Option) -> str:
    source = {"FILE": "-f", "DIR": "-d"}.get(option.argument or "")
    if option.choices():
        source = f"-W '{' '.join(option.choices())}'"
    action = f'mapfile -t COMPREPLY < <(compgen {source} -- "$word") ' if source else ""
    return f"    {' | '.join(option.flags)}) {action};;"


def for_bash(program: str, options: list[Option]) -> str:
    cases = "\n".join(bash_case(option) for option in options if option.argument)
    return BASH.format(program=program, cases=cases, flags=" ".join(flag for one in options for flag in one.flags))


def zsh_specification(flag: str, option: Option) -> str:
    text = re.sub(r"([][:\\])", r"\\\1", option.text)
    if not option.argument:
        return shlex.quote(f"{flag}[{text}]")
    action = {"FILE": "_files", "DIR": "_directories"}.get(option.argument, " ")
    if option.choices():
        action = f"({' '.join(option.choices())})"
    return shlex.quote(f"*{flag}{'=' if flag.startswith('--') else '+'}[{text}]:{option.argument}:{action}")


def for_zsh(program: str, options: list[Option]) -> str:
    specifications = [zsh_specification(flag, option) for option in options for flag in option.flags]
    return f"#compdef {program}\n" + " \\\n  ".join(["_arguments", *specifications]) + "\n"


def fish_line(program: str, option: Option) -> str:
    words = ["complete", "-c", program]
    for flag in option.flags:
        words += ["-l" if flag.startswith("--") else "-s", flag.lstrip("-")]
    if option.argument == "FILE":
        words += ["-r", "-F"]
    elif option.argument:
        values = "(__fish_complete_directories)" if option.argument == "DIR" else " ".join(option.choices())
        words += ["-x", "-a", values]
    return shlex.join([*words, "-d", option.text])


def for_fish(program: str, options: list[Option]) -> str:
    return "\n".join([f"complete -c {program} -f", *(fish_line(program, option) for option in options)]) + "\n"
