#include "serde/columnar/module_loader.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <filesystem>

#include "core/error.hpp"

namespace hq {
namespace {

const ColumnarModule& load_module() {
  const std::filesystem::path path =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("libhq_columnar.so");
  if (!std::filesystem::exists(path)) {
    throw execution_error(
        "This hq was built without Parquet and ORC. Install libparquet and liborc, or else micromamba, mamba "
        "or conda, and run tools/setup again");
  }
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
