#!/bin/sh
# Usage: generate.sh LEMON OUTPUT_FOLDER PART...
# Joins the grammar's parts and leaves grammar.cpp and grammar.h in the folder, with Lemon's report,
# grammar.out, which explains any conflict.
set -eu
lemon=$1
folder=$2
shift 2
cat "$@" > "$folder/grammar.y"
"$lemon" -l "$folder/grammar.y"
mv "$folder/grammar.c" "$folder/grammar.cpp"
