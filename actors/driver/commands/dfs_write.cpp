#include <fmt/core.h>

#include <functional>

#include "actors/driver/commands/dfs.hpp"
#include "actors/messages/location.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

std::optional<FileStatus> status_of(const std::string& path) {
  return file_system_for(path).status(path);
}

bool is_folder(const std::string& path) {
  const auto status = status_of(path);
  return status && status->is_folder;
}

/// An empty variable easily turns a table's path into the warehouse's, or the root.
void protect_catalog(const std::string& path, const DfsCall& call) {
  const std::string catalog = system_folder(call.context.warehouse);
  if (is_within(catalog, path) || is_within(path, catalog)) {
    throw call.failure(path, "The catalog of the open warehouse is there");
  }
}

struct Transfer {
  FileStatus source;
  std::string target;
};

/// Pairs each source with its new path: inside the last path if that is a folder, else that path itself.
std::vector<Transfer> plan_transfers(const DfsCall& call) {
  const std::string& last = call.paths.back();
  const std::vector<FileStatus> sources = call.matches(std::span(call.paths).first(call.paths.size() - 1));
  const bool into_folder = is_folder(last);
  if (sources.size() > 1 && !into_folder) {
    throw call.failure(last, "Is not a directory");
  }
  std::vector<Transfer> transfers;
  for (const FileStatus& source : sources) {
    const std::string target = into_folder ? child_path(last, base_name(source.path)) : last;
    if (is_within(target, source.path)) {
      throw call.failure(source.path, "The target is the source, or lies inside it");
    }
    if (status_of(target) && !call.has("-f")) {
      throw call.failure(target, "File exists");
    }
    transfers.push_back({source, target});
  }
  return transfers;
}

/// Has `write` make a file under a hidden name, so that no table shows half of it and a failure loses
/// nothing.
void put_in_place(const std::string& target, const DfsCall& call,
                  const std::function<void(const std::string&)>& write) {
  if (is_folder(target)) {
    throw call.failure(target, "Is a directory");
  }
  protect_catalog(target, call);
  FileSystem& files = file_system_for(target);
  const std::string folder(parent_path(target));
  const std::string hidden = child_path(folder, ".copying-" + call.context.statement_id);
  files.make_folders(folder);
  try {
    write(hidden);
    if (!files.rename(hidden, target) && !files.exchange(hidden, target)) {
      files.remove_tree(target);
      files.rename(hidden, target);
    }
  } catch (const Error&) {
    files.remove_tree(hidden);
    throw;
  }
  files.remove_tree(hidden);
}

void copy_tree(const FileStatus& source, const std::string& target, const DfsCall& call) {
  call.context.throw_if_cancelled();
  if (!source.is_folder) {
    put_in_place(target, call, [&](const std::string& path) { copy_file(source.path, path); });
    return;
  }
  file_system_for(target).make_folders(target);
  for (const FileStatus& child : file_system_for(source.path).list(source.path)) {
    copy_tree(child, child_path(target, base_name(child.path)), call);
  }
}

void append_file(const std::string& path, OutputFile& out, const DfsCall& call) {
  constexpr size_t piece_bytes = size_t{1} << 20;
  const auto in = file_system_for(path).open(path);
  std::string piece(piece_bytes, '\0');
  uint64_t offset = 0;
  while (const size_t count = in->read(offset, piece)) {
    call.context.throw_if_cancelled();
    out.append(std::string_view(piece).substr(0, count));
    offset += count;
  }
}

}  // namespace

Lines dfs_make_folder(const DfsCall& call) {
  for (const std::string& path : call.paths) {
    if (!call.has("-p") && status_of(path)) {
      throw call.failure(path, "File exists");
    }
    if (!call.has("-p") && !is_folder(std::string(parent_path(path)))) {
      throw call.failure(parent_path(path), "No such file or directory");
    }
    file_system_for(path).make_folders(path);
  }
  return {};
}

Lines dfs_touch(const DfsCall& call) {
  for (const std::string& path : call.paths) {
    const auto status = status_of(path);
    if (!status) {
      write_file(path, "");
    } else if (status->is_folder || status->size > 0) {
      throw call.failure(path, "Not a zero-length file");
    }
  }
  return {};
}

Lines dfs_copy(const DfsCall& call) {
  for (const auto& [source, target] : plan_transfers(call)) {
    copy_tree(source, target, call);
  }
  return {};
}

Lines dfs_merge(const DfsCall& call) {
  const std::vector<FileStatus> sources = call.matches(std::span(call.paths).first(call.paths.size() - 1));
  put_in_place(call.paths.back(), call, [&](const std::string& path) {
    const auto out = file_system_for(path).create(path);
    for (const FileStatus& source : sources) {
      for (const FileStatus& file : list_data_files(source.path)) {
        append_file(file.path, *out, call);
      }
    }
    out->sync();
    out->close();
  });
  return {};
}

Lines dfs_move(const DfsCall& call) {
  for (const auto& [source, target] : plan_transfers(call)) {
    protect_catalog(source.path, call);
    FileSystem& files = file_system_for(source.path);
    if (!files.can_rename(source.path, target)) {
      copy_tree(source, target, call);
      files.remove_tree(source.path);
    } else if (!files.rename(source.path, target)) {
      throw call.failure(target, "File exists");
    }
  }
  return {};
}

Lines dfs_remove(const DfsCall& call) {
  std::vector<FileStatus> doomed;
  for (const std::string& pattern : call.paths) {
    for (FileStatus& entry : call.has("-f") ? glob(pattern) : call.matches({&pattern, 1})) {
      if (entry.is_folder && !call.has("-r") && !call.has("-R")) {
        throw call.failure(entry.path, "Is a directory");
      }
      protect_catalog(entry.path, call);
      doomed.push_back(std::move(entry));
    }
  }
  Lines lines;
  for (const FileStatus& entry : doomed) {
    file_system_for(entry.path).remove_tree(entry.path);
    lines.push_back(fmt::format("Deleted {}", entry.path));
  }
  return lines;
}

Lines dfs_remove_folder(const DfsCall& call) {
  for (const FileStatus& entry : call.matches(call.paths)) {
    if (is_object_path(entry.path)) {
      throw unsupported("dfs -rmdir on S3, unlike dfs -rm -r,");
    }
    if (!entry.is_folder || !file_system_for(entry.path).remove_empty_folder(entry.path)) {
      throw call.failure(entry.path, "Is not an empty directory");
    }
  }
  return {};
}

}  // namespace hq
