#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "serde/serde.hpp"

// A fuzz target is a file NAME.cpp, listed in meson.build, that defines two functions in namespace hq:
//
//   void fuzz_NAME(std::string_view bytes);
//   std::vector<std::string> seeds_NAME();
//
// The first decodes any bytes, and may throw only an `Error` that is not internal. The second gives valid
// inputs, none of which may make it throw. It runs in the project's top folder.
namespace hq {

/// Columns of most types, nested ones among them.
std::vector<Field> fuzz_columns();

/// A file of some rows in `format`, whose columns may be of any types.
std::string write_seed_file(const RowFormat& format, const Settings& settings = {});

/// Decodes and prints every value of a file with these bytes, in two ranges if it can be split.
void read_fuzzed_file(const RowFormat& format, std::string_view bytes, const std::string& extension = "");

}  // namespace hq
