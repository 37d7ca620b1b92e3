#include "serde/acid/acid_folders.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <tuple>
#include <utility>

#include "core/ascii.hpp"

namespace hq {
namespace {

using FolderKind = AcidFolder::Kind;

std::optional<int64_t> number_in_name(std::string_view digits) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  return error == std::errc() && end == digits.end() && number >= 0 ? std::optional(number) : std::nullopt;
}

/// Hive fills a write id up to this length with zeros.
constexpr size_t padded_digits = 7;

std::string_view first_id_in(std::string_view path) {
  const std::string_view name = base_name(path);
  return split(name.substr(name.find_first_of("0123456789")), '_').front();
}

bool looks_made_by_hive(const AcidFolder& folder) {
  const std::string_view id = first_id_in(folder.path);
  return (id.size() >= padded_digits && (id.front() == '0' || folder.statement >= 0)) ||
         file_system_for(folder.path).status(child_path(folder.path, "_orc_acid_version"));
}

/// Such a base is named after the last write that it covers, even if that was aborted.
bool is_compacted_base(const AcidFolder& folder) {
  return folder.kind == FolderKind::base &&
         (folder.transaction > 0 ||
          file_system_for(folder.path).status(child_path(folder.path, "_metadata_acid")));
}

bool has_same_range(const AcidFolder& a, const AcidFolder& b) {
  return a.first == b.first && a.last == b.last;
}

Error overlap_error(const AcidFolder& a, const AcidFolder& b) {
  return unreadable_acid_error(
      b.path,
      fmt::format("its write ids overlap those of {}, so rows might be read twice", base_name(a.path)));
}

/// `chosen` are the folders in use whose range covers that of `delta`, which is left out.
void check_is_covered(const AcidFolder& delta, std::span<const AcidFolder> chosen) {
  if (std::ranges::count(chosen, delta.kind, &AcidFolder::kind) == 0) {
    throw unreadable_acid_error(
        delta.path, fmt::format("{} covers its write ids but is of the other kind, as when a compaction is "
                                "not finished",
                                base_name(chosen.front().path)));
  }
}

}  // namespace

std::optional<AcidFolder> parse_acid_folder(const std::string& path) {
  constexpr std::pair<std::string_view, FolderKind> prefixes[] = {
      {"base_", FolderKind::base},
      {"delta_", FolderKind::delta},
      {"delete_delta_", FolderKind::delete_delta}};
  const std::string_view name = base_name(path);
  const auto* const prefix =
      std::ranges::find_if(prefixes, [&](const auto& known) { return name.starts_with(known.first); });
  if (prefix == std::end(prefixes)) {
    return std::nullopt;
  }
  AcidFolder folder{prefix->second, path};
  std::vector<std::string_view> parts = split(name.substr(prefix->first.size()), '_');
  if (const auto transaction =
          parts.back().starts_with('v') ? number_in_name(parts.back().substr(1)) : std::nullopt) {
    folder.transaction = *transaction;
    parts.pop_back();
  }
  std::vector<int64_t> numbers;
  for (const std::string_view part : parts) {
    numbers.push_back(number_in_name(part).value_or(-1));
  }
  const bool is_base = folder.kind == FolderKind::base;
  if (std::ranges::count(numbers, -1) > 0 ||
      (is_base ? numbers.size() != 1 : numbers.size() < 2 || numbers.size() > 3 || numbers[0] > numbers[1])) {
    return std::nullopt;
  }
  folder.first = numbers[0];
  folder.last = numbers[is_base ? 0 : 1];
  folder.statement = numbers.size() == 3 ? numbers[2] : -1;
  return folder;
}

bool has_acid_folders(std::span<const FileStatus> entries, bool is_transactional) {
  return std::ranges::any_of(entries, [&](const FileStatus& entry) {
    const std::optional<AcidFolder> folder = entry.is_folder ? parse_acid_folder(entry.path) : std::nullopt;
    return folder && (is_transactional || looks_made_by_hive(*folder));
  });
}

void refuse_acid_folders(const std::string& location, std::string_view action) {
  for (const FileStatus& entry : file_system_for(location).list(location)) {
    const std::optional<AcidFolder> folder = entry.is_folder ? parse_acid_folder(entry.path) : std::nullopt;
    if (folder && (first_id_in(entry.path).size() >= padded_digits || looks_made_by_hive(*folder))) {
      throw acid_folders_error(location, action);
    }
  }
}

Error acid_folders_error(std::string_view location, std::string_view action) {
  return execution_error(
      fmt::format("Cannot {} {}: it has the base and delta folders of Hive's transactions, which hq only "
                  "reads. An INSERT OVERWRITE of their table from itself makes plain files of them",
                  action, location));
}

std::vector<AcidFolder> current_acid_folders(std::vector<AcidFolder> folders,
                                             const std::set<int64_t>& aborted) {
  std::erase_if(folders, [&](const AcidFolder& folder) {
    return folder.first == folder.last && aborted.contains(folder.last) && !is_compacted_base(folder);
  });
  // The latest base leads. Of deltas, one that covers others comes before them.
  std::ranges::sort(folders, {}, [](const AcidFolder& folder) {
    const bool is_delta = folder.kind != FolderKind::base;
    return std::tuple(is_delta, is_delta ? folder.first : 0, -folder.last, folder.statement, folder.kind,
                      -folder.transaction);
  });
  std::vector<AcidFolder> chosen;
  // Where those with the latest range start.
  size_t group = 0;
  for (const AcidFolder& folder : folders) {
    if (chosen.empty() || (folder.kind != FolderKind::base && folder.first > chosen.back().last)) {
      group = chosen.size();
      chosen.push_back(folder);
      continue;
    }
    const AcidFolder& latest = chosen.back();
    if (folder.last > latest.last) {
      throw overlap_error(latest, folder);
    }
    if (latest.kind == FolderKind::base) {
      continue;
    }
    // The statements of one transaction share a range, and so do a compacted delta and its delete delta.
    const bool is_sibling =
        folder.statement == latest.statement ? folder.kind != latest.kind : latest.statement >= 0;
    if (has_same_range(folder, latest) && is_sibling) {
      chosen.push_back(folder);
    } else {
      check_is_covered(folder, std::span(chosen).subspan(group));
    }
  }
  return chosen;
}

Error unreadable_acid_error(std::string_view path, std::string_view reason) {
  return execution_error(fmt::format("Cannot read {}, of a transactional table: {}", path, reason));
}

}  // namespace hq
