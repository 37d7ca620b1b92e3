#include "serde/text/line_reader.hpp"

#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <random>

#include "serde/file_mapping.hpp"
#include "tests/unit/scratch_folder.hpp"

namespace hq {
namespace {

/// The first fields of a line, each in brackets.
using ShownLines = std::vector<std::string>;
constexpr size_t shown_fields = 40;

std::string show_by_model(std::string_view line, const LineFormat& format) {
  std::string shown = "[";
  size_t fields = 1;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] != format.separator) {
      const size_t length = line[at] == format.escape ? 2 : 1;
      shown += line.substr(at, length);
      at += length - 1;
    } else if (++fields <= shown_fields) {
      shown += "][";
    } else {
      break;
    }
  }
  return shown + "]";
}

/// A byte at a time, over the whole file.
ShownLines read_by_model(std::string_view text, const LineFormat& format) {
  text.remove_prefix(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
  ShownLines lines;
  while (!text.empty()) {
    const size_t end = std::min(text.size(), text.find_first_of("\r\n"));
    lines.push_back(show_by_model(text.substr(0, end), format));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  lines.erase(lines.begin(),
              lines.begin() + static_cast<ptrdiff_t>(std::min(lines.size(), format.header_lines)));
  lines.resize(lines.size() - std::min(lines.size(), format.footer_lines));
  return lines;
}

std::string show_line(const LineBlock& block, uint32_t line) {
  std::string shown;
  for (size_t field = 0; field < shown_fields; ++field) {
    FieldSpan span{};
    block.find_fields(field, 0, {&line, 1}, &span);
    if (span.is_missing()) {
      break;
    }
    shown.append("[").append(block.text.substr(span.begin(), span.size())).append("]");
  }
  return shown;
}

ShownLines read_in_ranges(const FileStatus& file, const LineFormat& format, uint64_t range_bytes) {
  ShownLines lines;
  LineReader reader(format);
  for (uint64_t begin = 0; begin < file.size; begin += range_bytes) {
    reader.open({file, begin, std::min(file.size, begin + range_bytes)});
    while (reader.next()) {
      if (reader.block().count > 0) {
        BOOST_REQUIRE_EQUAL(reader.line_number(0), format.header_lines + lines.size() + 1);
      }
      for (uint32_t line = 0; line < reader.block().count; ++line) {
        lines.push_back(show_line(reader.block(), line));
      }
    }
  }
  return lines;
}

std::string random_lines(std::mt19937& random, char separator) {
  const std::string alphabets[] = {"\n\r\\a", "\nab",
                                   "\n\r\xc3\\aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "\n"};
  const std::string alphabet =
      alphabets[random() % std::size(alphabets)] + std::string(random() % 40, separator);
  std::string text = random() % 4 == 0 ? "\xef\xbb\xbf" : "";
  for (size_t left = random() % 700; left > 0; --left) {
    text += alphabet[random() % alphabet.size()];
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(line_reader)

BOOST_AUTO_TEST_CASE(any_ranges_blocks_and_instructions_give_the_lines_of_a_plain_reading) {
  const ScratchFolder folder;
  FileMapping::allow();
  for (unsigned seed = 0; seed < 1500; ++seed) {
    std::mt19937 random(seed);
    const LineFormat format{.separator = random() % 4 == 0 ? '\0' : '|',
                            .escape = random() % 2 == 0 ? std::optional('\\') : std::nullopt,
                            .header_lines = random() % 3,
                            .footer_lines = random() % 4 == 0 ? random() % 3 : 0,
                            .block_bytes = 4 + random() % 300,
                            .least_mapped_bytes = random() % 2 == 0 ? 0 : UINT64_MAX,
                            .search = &separator_searches()[random() % separator_searches().size()]};
    const std::string text = random_lines(random, format.separator);
    const uint64_t range_bytes = format.footer_lines > 0 ? text.size() : 1 + random() % 400;
    BOOST_TEST_CONTEXT("seed " << seed << ", " << format.search->name) {
      BOOST_REQUIRE(read_in_ranges(folder.put("lines", text), format, range_bytes) ==
                    read_by_model(text, format));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_file_that_is_cut_short_meanwhile_is_an_error) {
  const ScratchFolder folder;
  FileMapping::allow();
  for (const uint64_t least_mapped_bytes : {uint64_t{0}, UINT64_MAX}) {
    const FileStatus file = folder.put("lines", std::string(size_t{4} << 20, '\n'));
    LineReader reader({.least_mapped_bytes = least_mapped_bytes});
    reader.open({file, 0, file.size});
    BOOST_REQUIRE(reader.next());
    std::filesystem::resize_file(file.path, 10);
    const auto read_on = [&] {
      while (reader.next()) {
      }
    };
    BOOST_CHECK_EXCEPTION(read_on(), Error, [](const Error& error) {
      return error.message().find("cut short") != std::string::npos;
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
