"""The last step of `meson install`: what is made from the installed programs. Its argument is the version."""

import gzip
import os
import sys
from pathlib import Path

from distribution import completion
from distribution.libraries import InstallError, add_format_libraries, add_licences_of_linked_code
from distribution.manual import TEMPLATES, manual_page
from distribution.options import options_of


def write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def add_manuals_and_completion(tree: Path, version: str) -> None:
    for template in sorted(TEMPLATES.iterdir()):
        program = template.stem
        options = options_of(tree / "bin" / program) if "@OPTIONS@" in template.read_text() else []
        page = manual_page(template, options, version).encode()
        write(tree / f"share/man/man1/{program}.1.gz", gzip.compress(page, mtime=0))
        scripts = {
            f"bash-completion/completions/{program}": completion.for_bash,
            f"zsh/vendor-completions/_{program}": completion.for_zsh,
            f"fish/vendor_completions.d/{program}.fish": completion.for_fish,
        }
        for name, make in scripts.items() if options else ():
            write(tree / "share" / name, make(program, options).encode())


def main() -> None:
    tree = Path(os.environ["MESON_INSTALL_DESTDIR_PREFIX"])
    os.umask(0o022)
    try:
        add_format_libraries(tree, Path(os.environ["MESON_SOURCE_ROOT"]) / ".cache/arrow")
    except InstallError as problem:
        sys.exit(str(problem))
    add_licences_of_linked_code(tree, Path(os.environ["MESON_BUILD_ROOT"]))
    add_manuals_and_completion(tree, sys.argv[1])


if __name__ == "__main__":
    main()
