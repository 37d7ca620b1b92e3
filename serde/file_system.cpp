#include "serde/file_system.hpp"

#include <fmt/core.h>

#include <atomic>

#include "core/error.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

std::atomic<FileSystem*> replacement_file_system = nullptr;

/// Passes a file's content on in pieces.
template <class Take>
void read_pieces(const std::string& path, Take take) {
  constexpr size_t piece_bytes = size_t{256} << 10;
  const auto input = file_system_for(path).open(path);
  const auto piece = std::make_unique_for_overwrite<char[]>(piece_bytes);
  uint64_t offset = 0;
  while (const size_t count = input->read(offset, {piece.get(), piece_bytes})) {
    take(std::string_view(piece.get(), count));
    offset += count;
  }
}

void add_data_files(FileSystem& store, const std::string& folder, std::vector<FileStatus>& files) {
  for (FileStatus& entry : store.list(folder)) {
    if (is_hidden_name(base_name(entry.path))) {
      continue;
    }
    if (entry.is_folder) {
      add_data_files(store, entry.path, files);
    } else {
      files.push_back(std::move(entry));
    }
  }
}

}  // namespace

FileSystem& file_system_for(std::string_view path) {
  // System calls would take the part before it for the whole path.
  if (path.find('\0') != std::string_view::npos) {
    throw execution_error("A path cannot contain a zero byte");
  }
  if (is_remote_path(path)) {
    return remote_file_system(path);
  }
  FileSystem* replacement = replacement_file_system;
  return replacement != nullptr ? *replacement : local_file_system();
}

void replace_local_file_system(FileSystem* replacement) {
  replacement_file_system = replacement;
}

std::string child_path(std::string_view folder, std::string_view name) {
  return fmt::format("{}{}{}", folder, folder.ends_with('/') ? "" : "/", name);
}

std::string_view base_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view parent_path(std::string_view path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) {
    return ".";
  }
  return path.substr(0, slash == 0 ? 1 : slash);
}

bool is_hidden_name(std::string_view name) {
  return name.starts_with('.') || name.starts_with('_');
}

std::vector<FileStatus> list_data_files(const std::string& location) {
  FileSystem& store = file_system_for(location);
  std::vector<FileStatus> files;
  add_data_files(store, location, files);
  if (files.empty()) {
    if (auto itself = store.status(location); itself && !itself->is_folder) {
      files.push_back(std::move(*itself));
    }
  }
  return files;
}

void copy_file(const std::string& from, const std::string& to) {
  const auto output = file_system_for(to).create(to);
  read_pieces(from, [&](std::string_view piece) { output->append(piece); });
  output->sync();
  output->close();
}

std::string read_file(const std::string& path) {
  std::string content;
  read_pieces(path, [&](std::string_view piece) { content += piece; });
  return content;
}

void write_file(const std::string& path, std::string_view content) {
  const auto output = file_system_for(path).create(path);
  output->append(content);
  output->sync();
  output->close();
}

}  // namespace hq
