#!/usr/bin/env python3
"""embed_page.py OUTPUT FILE...: writes the definition of page_files()."""

import sys
from pathlib import Path

CONTENT_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}
SOURCE = """\
#include "tools/hqd/web/page_files.hpp"

std::span<const hq::server::web::PageFile> hq::server::web::page_files() {{
  static constexpr PageFile files[] = {{{}}};
  return files;
}}
"""


def entry(file: Path) -> str:
    content_type = f"{CONTENT_TYPES[file.suffix]}; charset=utf-8"
    return f'\n{{"{file.name}", "{content_type}", R"page_file({file.read_text("utf-8")})page_file"}},'


if __name__ == "__main__":
    output, *files = map(Path, sys.argv[1:])
    output.write_text(SOURCE.format("".join(map(entry, files))), "utf-8")
