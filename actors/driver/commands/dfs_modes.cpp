#include <fmt/core.h>

#include <filesystem>

#include "actors/driver/commands/dfs.hpp"
#include "core/ascii.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

Error bad_mode(std::string_view mode) {
  return parse_error(fmt::format("dfs -chmod takes a mode like 750 or g+w, not '{}'", mode), {});
}

/// The union of the bits that each letter stands for.
unsigned bits_of(std::string_view letters, std::string_view known, const std::vector<unsigned>& bits) {
  unsigned all = 0;
  for (const char letter : letters) {
    const size_t index = known.find(letter);
    if (index == std::string_view::npos) {
      throw bad_mode(letters);
    }
    all |= bits[index];
  }
  return all;
}

unsigned changed_mode(const FileStatus& entry, const std::string& mode) {
  if (mode.size() >= 3 && mode.size() <= 4 && mode.find_first_not_of("01234567") == std::string::npos) {
    return std::stoul(mode, nullptr, 8);
  }
  unsigned permissions = entry.permissions;
  const unsigned if_executable = entry.is_folder || (permissions & 0111) != 0 ? 0111 : 0;
  for (const std::string_view clause : split(mode, ',')) {
    const size_t sign = clause.find_first_of("+-=");
    if (sign == std::string_view::npos) {
      throw bad_mode(mode);
    }
    const unsigned whose =
        sign == 0 ? 0777 : bits_of(clause.substr(0, sign), "ugoa", {0700, 0070, 0007, 0777});
    const unsigned rights =
        whose & bits_of(clause.substr(sign + 1), "rwxX", {0444, 0222, 0111, if_executable});
    permissions &= clause[sign] == '=' ? ~whose : ~rights;
    permissions |= clause[sign] == '-' ? 0 : rights;
  }
  return permissions;
}

void change_mode(const FileStatus& entry, const DfsCall& call) {
  call.context.throw_if_cancelled();
  if (is_remote_path(entry.path)) {
    throw unsupported("dfs -chmod on a path that is not local");
  }
  const auto mode = static_cast<std::filesystem::perms>(changed_mode(entry, call.operand));
  std::error_code error;
  std::filesystem::permissions(entry.path, mode, error);
  if (error) {
    throw call.failure(entry.path, error.message());
  }
  if (entry.is_folder && call.has("-R")) {
    for (const FileStatus& child : file_system_for(entry.path).list(entry.path)) {
      if (!std::filesystem::is_symlink(child.path)) {
        change_mode(child, call);
      }
    }
  }
}

}  // namespace

Lines dfs_change_mode(const DfsCall& call) {
  for (const FileStatus& entry : call.matches(call.paths)) {
    change_mode(entry, call);
  }
  return {};
}

}  // namespace hq
