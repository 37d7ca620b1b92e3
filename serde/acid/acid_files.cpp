#include "serde/acid/acid_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/ascii.hpp"
#include "core/text_conversion.hpp"
#include "serde/acid/acid_folders.hpp"
#include "serde/acid/acid_rows.hpp"
#include "serde/columnar/columnar_reader.hpp"

namespace hq {
namespace {

std::set<int64_t> aborted_writes(const RowFormat& format) {
  const std::string list = format.property(aborted_writes_property).value_or("");
  std::set<int64_t> ids;
  for (const std::string_view piece : split(list, ',')) {
    if (const std::optional<int64_t> id = parse_integer(trim(piece))) {
      ids.insert(*id);
    } else if (!trim(piece).empty()) {
      throw execution_error(fmt::format("{} of {} must list numbers, not '{}'", aborted_writes_property,
                                        format.subject, piece));
    }
  }
  return ids;
}

/// Whether the folder's marker names the layout of Hive 3. Throws for a later one.
bool is_marked_as_current(const AcidFolder& folder) {
  const std::string marker = child_path(folder.path, "_orc_acid_version");
  if (!file_system_for(marker).status(marker)) {
    return false;
  }
  // It is a digit, or a number of four bytes.
  const std::string version = read_file(marker);
  if (trim(version) != "2" && version != std::string_view("\0\0\0\2", 4)) {
    throw unreadable_acid_error(folder.path, "its _orc_acid_version is not 2, that of Hive 3");
  }
  return true;
}

/// The bucket of a file that is named `000003_0`, `000003_0_copy_1`, `bucket_00003` or `bucket_00003_0`.
std::optional<int64_t> bucket_of_file(const FileStatus& file) {
  const std::vector<std::string_view> parts = split(base_name(file.path), '_');
  const auto is_number = [](std::string_view part) {
    return !part.empty() && std::ranges::all_of(part, is_digit);
  };
  if (parts.size() >= 2 && parts[0] == "bucket") {
    return is_number(parts[1]) ? parse_integer(parts[1]) : std::nullopt;
  }
  const bool is_copy = parts.size() == 4 && parts[2] == "copy" && is_number(parts[3]);
  return (parts.size() == 2 || is_copy) && is_number(parts[0]) && is_number(parts[1])
             ? parse_integer(parts[0])
             : std::nullopt;
}

std::vector<FileStatus> files_of(const AcidFolder& folder) {
  std::vector<FileStatus> files = list_data_files(folder.path);
  std::set<std::pair<std::string_view, std::optional<int64_t>>> buckets;
  for (const FileStatus& file : files) {
    if (file.path.ends_with("_flush_length")) {
      throw unreadable_acid_error(folder.path,
                                  "a stream is still writing to it, or ended without closing it");
    }
    if (base_name(file.path).starts_with("bucket_") &&
        !buckets.emplace(parent_path(file.path), bucket_of_file(file)).second) {
      throw unreadable_acid_error(folder.path, "it has the files of several attempts at one bucket");
    }
  }
  return files;
}

class AcidListing {
 public:
  AcidListing(const RowFormat& format, const StatementContext& context)
      : format_(format), context_(context), is_orc_(format.storage.serde.ends_with(".OrcSerde")) {
    history_->aborted = aborted_writes(format);
  }

  std::vector<FileRange> list(std::span<const FileStatus> entries) {
    std::vector<AcidFolder> folders;
    std::vector<FileStatus> originals;
    sort_out(entries, folders, originals);
    folders = current_acid_folders(std::move(folders), history_->aborted);
    for (const AcidFolder& folder : folders) {
      if (folder.kind == AcidFolder::Kind::delete_delta) {
        read_deletes(folder);
      }
    }
    std::ranges::sort(history_->deleted);
    // Files from before the table became transactional count as write 0, until a base takes them in.
    if (folders.empty() || folders.front().kind != AcidFolder::Kind::base) {
      add_files({}, std::move(originals));
    }
    for (const AcidFolder& folder : folders) {
      if (folder.kind != AcidFolder::Kind::delete_delta) {
        add_files(folder, files_of(folder));
      }
    }
    warn_of_deltas(folders);
    return std::move(files_);
  }

 private:
  static void sort_out(std::span<const FileStatus> entries, std::vector<AcidFolder>& folders,
                       std::vector<FileStatus>& originals) {
    for (const FileStatus& entry : entries) {
      const std::string_view name = base_name(entry.path);
      if (is_hidden_name(name)) {
        continue;
      }
      if (!entry.is_folder) {
        originals.push_back(entry);
      } else if (std::optional<AcidFolder> folder = parse_acid_folder(entry.path)) {
        folders.push_back(std::move(*folder));
      } else if (name.starts_with("base_") || name.starts_with("delta_") ||
                 name.starts_with("delete_delta_")) {
        throw unreadable_acid_error(entry.path, "its name does not say which writes it holds");
      } else {
        std::ranges::move(list_data_files(entry.path), std::back_inserter(originals));
      }
    }
  }

  template <class Visit>
  void for_each_event(ColumnarFile& events, const FileStatus& file, AcidOperation expected,
                      Visit visit) const {
    reading_columnar(orc_kind, file.path, [&] {
      events.start(
          {.end = file.size, .fields = AcidEvents::requested_fields(), .batch_rows = context_.batch_rows});
    });
    std::optional<AcidEvents> batch;
    const auto read_batch = [&] {
      const size_t rows = events.next();
      if (rows > 0) {
        batch.emplace(events, expected);
      }
      return rows;
    };
    while (const size_t rows = reading_columnar(orc_kind, file.path, read_batch)) {
      context_.throw_if_cancelled();
      for (size_t row = 0; row < rows; ++row) {
        visit(*batch, row);
      }
    }
  }

  void read_deletes(const AcidFolder& folder) {
    if (!is_orc_) {
      throw unreadable_acid_error(folder.path, "only a table that is stored as ORC can have delete events");
    }
    is_marked_as_current(folder);
    for (const FileStatus& file : files_of(folder)) {
      if (file.size == 0) {
        continue;
      }
      const std::unique_ptr<ColumnarFile> events = open_columnar_file(orc_kind, file);
      if (!holds_acid_events(events->fields())) {
        throw unreadable_acid_error(file.path, "it holds no delete events");
      }
      for_each_event(*events, file, AcidOperation::remove, [&](const AcidEvents& batch, size_t row) {
        if (!history_->aborted.contains(batch.current_write(row))) {
          history_->deleted.push_back(batch.id(row));
        }
      });
      memory_.resize(history_->deleted.capacity() * sizeof(AcidRowId));
    }
  }

  std::span<const AcidRowId> deletes_of_write(int64_t write) const {
    const auto found = std::ranges::equal_range(history_->deleted, write, {}, &AcidRowId::write);
    return {found.begin(), found.end()};
  }

  /// Without a path, `folder` stands for the original files.
  void add_files(const AcidFolder& folder, std::vector<FileStatus> files) {
    std::erase_if(files, [](const FileStatus& file) { return file.size == 0; });
    std::ranges::sort(files, {}, &FileStatus::path);
    const bool is_marked = !folder.path.empty() && is_marked_as_current(folder);
    rows_of_bucket_.clear();
    for (const FileStatus& file : files) {
      context_.throw_if_cancelled();
      FileRange& range = files_.emplace_back(FileRange{file, 0, file.size});
      const auto opened = is_orc_ ? open_columnar_file(orc_kind, file) : nullptr;
      if (!opened || !holds_acid_events(opened->fields())) {
        range.acid = identify_plain_rows(folder, file, opened ? opened->rows() : 0);
      } else if (!folder.path.empty()) {
        // An update event of Hive 2 changes a row of an earlier file, so it must be found before any is read.
        if (!is_marked && folder.kind == AcidFolder::Kind::delta) {
          for_each_event(*opened, file, AcidOperation::insert, [](const AcidEvents&, size_t) {});
        }
        range.acid = std::make_shared<const AcidFile>(AcidFile{history_});
      }
    }
    if (folder.path.empty()) {
      check_deletes_of_originals();
    }
  }

  /// Original files, those of LOAD DATA and those of insert-only tables hold no ids. Hive numbers the rows of
  /// a bucket through its files, in the order of their paths. Null if no row needs an id.
  std::shared_ptr<const AcidFile> identify_plain_rows(const AcidFolder& folder, const FileStatus& file,
                                                      uint64_t rows) {
    if (deletes_of_write(folder.first).empty()) {
      return nullptr;
    }
    constexpr int64_t most_in_code = 4095;
    const std::optional<int64_t> bucket = bucket_of_file(file);
    if (!bucket || *bucket > most_in_code || folder.statement > most_in_code) {
      throw unreadable_acid_error(file.path,
                                  "its name gives no bucket, so deletes cannot be matched to its rows");
    }
    const int64_t code = int64_t{1} << 29 | *bucket << 16 | std::max<int64_t>(folder.statement, 0);
    int64_t& before = rows_of_bucket_[code];
    const AcidRowId first{folder.first, code, std::exchange(before, before + static_cast<int64_t>(rows))};
    return std::make_shared<const AcidFile>(AcidFile{history_, first});
  }

  void check_deletes_of_originals() {
    for (const AcidRowId& id : deletes_of_write(0)) {
      if (id.row >= rows_of_bucket_[id.bucket]) {
        throw unreadable_acid_error(format_.subject,
                                    "a delete names a row that the original files lack, so some of them "
                                    "have gone or been renamed");
      }
    }
  }

  void warn_of_deltas(std::span<const AcidFolder> folders) const {
    if (!folders.empty() && folders.back().kind != AcidFolder::Kind::base &&
        !format_.property(aborted_writes_property)) {
      context_.warnings.add(
          {.text =
               fmt::format("Only Hive's metastore knows whether the deltas of {} were committed; they are "
                           "read as if they were. Set the table property {} to the aborted and open "
                           "write ids, or to '' if there are none",
                           format_.subject, aborted_writes_property)});
    }
  }

  const RowFormat& format_;
  const StatementContext& context_;
  bool is_orc_;
  std::shared_ptr<AcidHistory> history_ = std::make_shared<AcidHistory>();
  Reservation memory_{context_.memory};
  /// By the code of a bucket: the plain rows so far in the folder that is being added.
  std::map<int64_t, int64_t> rows_of_bucket_;
  std::vector<FileRange> files_;
};

}  // namespace

std::vector<FileRange> list_acid_files(std::span<const FileStatus> entries, const RowFormat& format,
                                       const StatementContext& context) {
  return AcidListing(format, context).list(entries);
}

bool must_be_read_whole(const FileRange& file) {
  return file.acid && file.acid->first_row;
}

}  // namespace hq
