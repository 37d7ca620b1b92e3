#include "tests/fuzz/fuzz_target.hpp"

namespace hq {
namespace {

std::vector<RowFormat> fuzzed_text_formats() {
  const RowFormat plain{.columns = fuzz_columns()};
  RowFormat elaborate = plain;
  elaborate.table_properties = {{"escape.delim", "\\"},
                                {"skip.header.line.count", "1"},
                                {"skip.footer.line.count", "1"},
                                {"serialization.encoding", "windows-1252"},
                                {"serialization.last.column.takes.rest", "true"},
                                {"timestamp.formats", "yyyy-MM-dd HH:mm:ss.SSS,millis"}};
  return {plain, elaborate};
}

}  // namespace

void fuzz_text(std::string_view bytes) {
  for (const RowFormat& format : fuzzed_text_formats()) {
    read_fuzzed_file(format, bytes);
  }
}

std::vector<std::string> seeds_text() {
  return {write_seed_file(fuzzed_text_formats()[0]), write_seed_file(fuzzed_text_formats()[1]),
          "\xef\xbb\xbftrue\1\\\1-1\r\n\r1\0011e3\1.5\n"};
}

}  // namespace hq
