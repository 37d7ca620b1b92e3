#include <fmt/core.h>
#include <xxhash.h>

#include <utility>

#include "actors/messages/record.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

constexpr std::string_view backup_tag = "hq_catalog";

std::string backup_checksum(std::string_view content) {
  return fmt::format("{:016x}", XXH3_64bits(content.data(), content.size()));
}

std::string encode_backup(const CatalogReply& catalog) {
  RecordBuilder content;
  content.add_number("format", catalog.format);
  for (const auto& [key, value] : catalog.entries) {
    content.add("entry", RecordBuilder().add("key", key).add("value", value));
  }
  return RecordBuilder().add(backup_tag, content).add("checksum", backup_checksum(content.bytes())).bytes();
}

/// Empty unless the checksum is right.
std::string checked_content(std::string_view bytes) {
  try {
    const Record backup(bytes);
    std::string content = backup.text(backup_tag);
    return backup.text("checksum") == backup_checksum(content) ? content : "";
  } catch (const Error&) {
    return "";
  }
}

change::Restore read_backup(const std::string& path) {
  // A file of data that was named by mistake may be too large to read whole.
  std::string start(backup_tag.size(), ' ');
  file_system_for(path).open(path)->read(0, start);
  const std::string bytes = start == backup_tag ? checked_content(read_file(path)) : "";
  if (bytes.empty()) {
    throw execution_error(fmt::format("{} is not a backup of a catalog, or is damaged", path));
  }
  const Record content(bytes);
  change::Restore backup{.format = content.number("format")};
  for (const Record& entry : content.records("entry")) {
    backup.entries.emplace_back(entry.text("key"), entry.text("value"));
  }
  return backup;
}

}  // namespace

// Not through a commit, so that a read-only warehouse can be backed up too.
void execute(const ddl::BackupCatalog& backup, DdlRun& run) {
  FileSystem& files = file_system_for(backup.path);
  const std::string folder(parent_path(backup.path));
  const std::string unfinished = child_path(folder, ".hq-backup-" + run.context.statement_id);
  try {
    write_file(unfinished, encode_backup(*run.catalog.ask({request::AllEntries{}})));
    if (!files.rename(unfinished, backup.path)) {
      throw execution_error(fmt::format("Cannot write the backup to {}, which exists", backup.path));
    }
  } catch (const Error&) {
    files.remove_tree(unfinished);
    throw;
  }
  files.sync_folder(folder);
}

void execute(const ddl::RestoreCatalog& restore, DdlRun& run) {
  change::Restore backup = read_backup(restore.path);
  Transaction transaction(run.catalog);
  transaction.change(std::move(backup));
  transaction.commit();
}

}  // namespace hq
