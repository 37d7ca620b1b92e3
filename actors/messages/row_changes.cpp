#include "actors/messages/row_changes.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/text_conversion.hpp"

namespace hq {

// The name of a partition holds no line break, since it is escaped.
std::string FileVersion::text() const {
  return fmt::format("{}\n{}\n{}\n{}", size, modified, partition, rest_of_path);
}

FileVersion FileVersion::parse(std::string_view text) {
  const auto take_line = [&text] {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.size() == text.size()) {
      throw internal_error("The version of a file is cut off");
    }
    text.remove_prefix(line.size() + 1);
    return line;
  };
  FileVersion version;
  version.size = static_cast<uint64_t>(parse_integer(take_line()).value_or(0));
  version.modified = parse_integer(take_line()).value_or(0);
  version.partition = take_line();
  version.rest_of_path = text;
  return version;
}

FileStatus FileVersion::unchanged_file(const std::string& location) const {
  const std::string path = location + rest_of_path;
  const std::optional<FileStatus> now = file_system_for(path).status(path);
  if (!now || now->size != size || now->modified != modified) {
    throw execution_error(fmt::format("{} changed while this statement ran", path));
  }
  return *now;
}

}  // namespace hq
