#include <fnmatch.h>

#include <map>

#include "core/ascii.hpp"
#include "core/error.hpp"
#include "serde/file_system.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

constexpr size_t max_alternatives = 100'000;

/// The patterns without braces that a pattern stands for. An unpaired brace is an ordinary character.
std::vector<std::string> expand_braces(const std::string& pattern) {
  std::vector<std::string> expanded;
  std::vector<std::string> pending = {pattern};
  for (size_t made = 0; !pending.empty(); ++made) {
    if (made > max_alternatives) {
      throw execution_error("The pattern " + pattern + " has too many alternatives");
    }
    std::string text = std::move(pending.back());
    pending.pop_back();
    const size_t close = text.find('}', text.find('{'));
    if (close == std::string::npos) {
      expanded.push_back(std::move(text));
      continue;
    }
    const size_t open = text.rfind('{', close);
    for (const std::string_view choice :
         split(std::string_view(text).substr(open + 1, close - open - 1), ',')) {
      pending.push_back(text.substr(0, open).append(choice).append(text, close + 1));
    }
  }
  return expanded;
}

std::vector<std::string> match_names(FileSystem& store, const std::string& pattern) {
  const std::string root(store_root(pattern));
  std::vector<std::string> paths = {pattern.starts_with('/') || !root.empty() ? root + "/" : "."};
  for (const std::string_view piece : split(std::string_view(pattern).substr(root.size()), '/')) {
    if (piece.empty()) {
      continue;
    }
    const std::string wanted(piece);
    std::vector<std::string> deeper;
    for (const std::string& folder : paths) {
      if (wanted.find_first_of("*?[\\") == std::string::npos) {
        deeper.push_back(child_path(folder, wanted));
        continue;
      }
      for (FileStatus& entry : store.list(folder)) {
        const std::string name(base_name(entry.path));
        if (name == wanted || fnmatch(wanted.c_str(), name.c_str(), 0) == 0) {
          deeper.push_back(std::move(entry.path));
        }
      }
    }
    paths = std::move(deeper);
  }
  return paths;
}

}  // namespace

std::vector<FileStatus> glob(const std::string& pattern) {
  FileSystem& store = file_system_for(pattern);
  std::map<std::string, FileStatus> found;
  for (const std::string& plain : expand_braces(pattern)) {
    for (const std::string& path : match_names(store, plain)) {
      if (auto status = store.status(path)) {
        found.emplace(path, std::move(*status));
      }
    }
  }
  std::vector<FileStatus> matches;
  matches.reserve(found.size());
  for (auto& [path, status] : found) {
    matches.push_back(std::move(status));
  }
  return matches;
}

}  // namespace hq
