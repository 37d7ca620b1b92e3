#include <fmt/core.h>

#include "actors/driver/commands/dfs.hpp"
#include "core/ascii.hpp"
#include "core/text_conversion.hpp"
#include "serde/codecs/codec.hpp"

namespace hq {
namespace {

std::vector<FileStatus> children_of(const FileStatus& entry) {
  return entry.is_folder ? file_system_for(entry.path).list(entry.path) : std::vector<FileStatus>();
}

std::string mode_text(const FileStatus& entry) {
  std::string mode = entry.is_folder ? "drwxrwxrwx" : "-rwxrwxrwx";
  for (size_t bit = 0; bit < 9; ++bit) {
    if ((entry.permissions >> bit & 1) == 0) {
      mode[9 - bit] = '-';
    }
  }
  return mode;
}

/// With `-h`, as `1.5 K`.
std::string size_text(uint64_t bytes, const DfsCall& call) {
  if (!call.has("-h") || bytes < 1024) {
    return std::to_string(bytes);
  }
  size_t power = 1;
  while (bytes >> (10 * power) >= 1024) {
    ++power;
  }
  const uint64_t unit = uint64_t{1} << (10 * power);
  return fmt::format("{:.{}f} {}", static_cast<double>(bytes) / static_cast<double>(unit),
                     bytes % unit == 0 ? 0 : 1, " KMGTPE"[power]);
}

/// Hadoop's columns, with the path last. Files have no replicas, owner or group here.
std::string listing_line(const FileStatus& entry, const DfsCall& call) {
  if (call.has("-C")) {
    return entry.path;
  }
  constexpr size_t up_to_minutes = sizeof "2000-01-01 00:00" - 1;
  std::string time;
  append_timestamp(time, TimeZone::of_session(call.context.settings).to_local(entry.modified));
  return fmt::format("{}   - - - {:>10} {} {}", mode_text(entry),
                     size_text(entry.is_folder ? 0 : entry.size, call), time.substr(0, up_to_minutes),
                     entry.path);
}

void list_folder(const FileStatus& folder, const DfsCall& call, Lines& lines) {
  call.context.throw_if_cancelled();
  const std::vector<FileStatus> children = children_of(folder);
  if (!children.empty() && !call.has("-R") && !call.has("-C")) {
    lines.push_back(fmt::format("Found {} items", children.size()));
  }
  for (const FileStatus& child : children) {
    lines.push_back(listing_line(child, call));
    if (call.has("-R")) {
      list_folder(child, call, lines);
    }
  }
}

void append_content(const std::string& path, const DfsCall& call, std::string& text) {
  constexpr size_t piece_bytes = 65536;
  std::unique_ptr<ByteSource> source = make_file_source(path, 0);
  if (const Codec* codec = codec_of_file(path); codec != nullptr && call.has("-decompress")) {
    source = decompress(*codec, std::move(source), path);
  }
  std::string piece(piece_bytes, '\0');
  while (const size_t count = source->read(piece)) {
    call.context.throw_if_cancelled();
    text.append(piece, 0, count);
  }
}

struct Totals {
  uint64_t folders = 0;
  uint64_t files = 0;
  uint64_t bytes = 0;
};

Totals totals_of(const FileStatus& entry, const DfsCall& call) {
  call.context.throw_if_cancelled();
  if (!entry.is_folder) {
    return {.files = 1, .bytes = entry.size};
  }
  Totals totals{.folders = 1};
  for (const FileStatus& child : children_of(entry)) {
    const Totals below = totals_of(child, call);
    totals.folders += below.folders;
    totals.files += below.files;
    totals.bytes += below.bytes;
  }
  return totals;
}

}  // namespace

Lines dfs_list(const DfsCall& call) {
  Lines lines;
  for (const FileStatus& entry : call.matches(call.paths)) {
    if (entry.is_folder && !call.has("-d")) {
      list_folder(entry, call, lines);
    } else {
      lines.push_back(listing_line(entry, call));
    }
  }
  return lines;
}

Lines dfs_cat(const DfsCall& call) {
  std::string text;
  for (const FileStatus& entry : call.matches(call.paths)) {
    if (entry.is_folder) {
      throw call.failure(entry.path, "Is a directory");
    }
    append_content(entry.path, call, text);
  }
  std::vector<std::string_view> lines = split(text, '\n');
  if (!lines.empty() && lines.back().empty()) {
    lines.pop_back();
  }
  return {lines.begin(), lines.end()};
}

Lines dfs_count(const DfsCall& call) {
  Lines lines;
  for (const FileStatus& entry : call.matches(call.paths)) {
    const Totals totals = totals_of(entry, call);
    lines.push_back(fmt::format("{:12} {:12} {:>18} {}", totals.folders, totals.files,
                                size_text(totals.bytes, call), entry.path));
  }
  return lines;
}

Lines dfs_usage(const DfsCall& call) {
  Lines lines;
  for (const FileStatus& entry : call.matches(call.paths)) {
    for (const FileStatus& part :
         entry.is_folder && !call.has("-s") ? children_of(entry) : std::vector{entry}) {
      lines.push_back(fmt::format("{0}  {0}  {1}", size_text(totals_of(part, call).bytes, call), part.path));
    }
  }
  return lines;
}

Lines dfs_test(const DfsCall& call) {
  for (const FileStatus& entry : call.matches(call.paths)) {
    const bool is_empty = !entry.is_folder && entry.size == 0;
    if (call.has(entry.is_folder ? "-f" : "-d")) {
      throw call.failure(entry.path, entry.is_folder ? "Is a directory" : "Is not a directory");
    }
    if (call.has(is_empty ? "-s" : "-z")) {
      throw call.failure(entry.path, is_empty ? "Is empty" : "Is not empty");
    }
  }
  return {};
}

}  // namespace hq
