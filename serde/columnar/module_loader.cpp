#include "serde/columnar/module_loader.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <future>
#include <thread>

#include "core/error.hpp"
#include "core/own_files.hpp"

namespace hq {
namespace {

std::filesystem::path module_path() {
  if (const std::optional<std::filesystem::path> path = find_own_file("libhq_columnar.so")) {
    return *path;
  }
  throw execution_error(
      "This hq was built without Parquet and ORC, and so without S3 and HDFS. Install libparquet, liborc and "
      "libcurl, or else micromamba, mamba or conda, and run tools/setup again");
}

const ColumnarModule& load_module(const std::filesystem::path& path) {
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

/// Arrow's allocator, mimalloc, crashes in new threads once the thread that loaded it has ended.
std::future<const ColumnarModule&> load_on_lasting_thread(const std::filesystem::path& path) {
  std::packaged_task<const ColumnarModule&()> load([path]() -> auto& { return load_module(path); });
  std::future<const ColumnarModule&> loaded = load.get_future();
  std::thread([load = std::move(load)]() mutable {
    load();
    while (true) {
      pause();
    }
  }).detach();
  return loaded;
}

}  // namespace

const ColumnarModule& columnar_module() {
  // A failure is kept too, or each attempt would leave a thread.
  static const std::shared_future<const ColumnarModule&> module = load_on_lasting_thread(module_path());
  return module.get();
}

}  // namespace hq
