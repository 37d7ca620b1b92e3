#include "actors/tasks/cluster/attempt_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "serde/remote/stores.hpp"

namespace hq {

void list_attempt(AttemptFiles& attempt) {
  for (const FileStatus& file : all_files_at(attempt.folder)) {
    attempt.files.push_back(file.path.substr(attempt.folder.size()));
  }
}

void FileAdoption::adopt(const AttemptFiles& attempt) {
  const Table& table = *std::ranges::find(destinations_, attempt.staging, &Destination::staging)->table;
  FileSystem& files = file_system_for(attempt.staging);
  for (const std::string& file : attempt.files) {
    const std::string from = attempt.folder + file;
    if (!files.status(from)) {
      throw execution_error(fmt::format(
          "A task on Spark has written {}, which is not there. All machines must see a local path alike",
          from));
    }
    const std::string folder(parent_path(attempt.staging + file));
    const size_t number = files_in_folder_[folder]++;
    if (number == 0) {
      files.make_folders(folder);
    }
    // A bucket's file has its number already.
    const std::string_view name = base_name(file);
    const std::string to =
        child_path(folder, table.storage.bucketing.count > 0
                               ? std::string(name)
                               : fmt::format("{:06}{}", number, name.substr(name.find('_'))));
    if (!files.rename(from, to)) {
      throw internal_error("Two tasks have written " + to);
    }
  }
}

}  // namespace hq
