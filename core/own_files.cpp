#include "core/own_files.hpp"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <climits>

namespace hq {
namespace {

/// Of the file that holds this code: libhq.so, or a program that has linked it statically.
std::filesystem::path own_folder() {
  Dl_info info{};
  link_map* file = nullptr;
  std::array<char, PATH_MAX> folder{};
  // Only the program has no name here.
  if (dladdr1(reinterpret_cast<void*>(own_folder), &info, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP) !=
          0 &&
      *file->l_name != '\0' && dlinfo(file, RTLD_DI_ORIGIN, folder.data()) == 0) {
    return folder.data();
  }
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

}  // namespace

std::optional<std::filesystem::path> find_own_file(std::string_view name) {
  const std::filesystem::path own = own_folder();
  // In the build folder, from the installed library, from an installed program, and the build's worker.
  for (const std::filesystem::path& folder : {own, own / "hq", own / "../lib/hq", own / "../worker"}) {
    if (std::filesystem::path path = folder / name; std::filesystem::exists(path)) {
      return path;
    }
  }
  return std::nullopt;
}

}  // namespace hq
