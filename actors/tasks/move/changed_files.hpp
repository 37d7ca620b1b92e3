#pragma once

#include <string>
#include <vector>

#include "actors/messages/row_changes.hpp"
#include "actors/messages/storage_operators.hpp"
#include "actors/tasks/move/transaction.hpp"

namespace hq {

struct ChangedFile {
  FileVersion old;
  /// Its edited copy in the staging folder; empty if nothing is left of it.
  std::string copy;
};

/// What the sinks of a `Destination::Kind::changed_rows` have staged.
std::vector<ChangedFile> find_changed_files(const Destination& destination);

/// Puts each copy in the place of its file. Throws if a file or its partition is no longer what was read.
void replace_changed_files(const Destination& destination, std::span<const ChangedFile> files,
                           Transaction& transaction, Catalog& catalog);

}  // namespace hq
