#!/bin/sh
# Prints the files as C++ initializers, each of its name and its text.
for file; do
  printf '{"%s", R"java(' "${file##*/}"
  cat "$file"
  echo ')java"},'
done
