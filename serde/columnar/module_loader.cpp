#include "serde/columnar/module_loader.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include <array>
#include <climits>
#include <filesystem>

#include "core/error.hpp"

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

std::filesystem::path module_path() {
  const std::filesystem::path own = own_folder();
  // In the build folder, from the installed library, and from an installed program.
  for (const std::filesystem::path& folder : {own, own / "hq", own / "../lib/hq"}) {
    if (std::filesystem::path path = folder / "libhq_columnar.so"; std::filesystem::exists(path)) {
      return path;
    }
  }
  throw execution_error(
      "This hq was built without Parquet and ORC. Install libparquet and liborc, or else micromamba, mamba "
      "or conda, and run tools/setup again");
}

const ColumnarModule& load_module() {
  const std::filesystem::path path = module_path();
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  const auto* module = static_cast<ColumnarModule*>(library ? dlsym(library, "hq_columnar_module") : nullptr);
  if (module == nullptr) {
    throw execution_error(fmt::format("The module for Parquet and ORC cannot be loaded: {}", dlerror()));
  }
  if (module->version != ColumnarModule::current_version) {
    throw execution_error(fmt::format("{} belongs to another version of hq", path.string()));
  }
  return *module;
}

}  // namespace

const ColumnarModule& columnar_module() {
  static const ColumnarModule& module = load_module();
  return module;
}

}  // namespace hq
