#pragma once

#include <map>
#include <span>
#include <string>

#include "actors/tasks/cluster/messages.hpp"

// Spark may run a task several times, even at once. Each attempt writes to a hidden folder of its own, and
// only the files of the one that reports are published.
namespace hq {

/// Fills in `files`.
void list_attempt(AttemptFiles& attempt);

/// Moves reported files to where a local task would have written them.
class FileAdoption {
 public:
  explicit FileAdoption(std::span<const Destination> destinations) : destinations_(destinations) {}

  void adopt(const AttemptFiles& attempt);

 private:
  std::span<const Destination> destinations_;
  std::map<std::string, size_t> files_in_folder_;
};

}  // namespace hq
