#pragma once

#include <string>
#include <vector>

namespace hq {

/// A user's class, and what it needs beside the resources of the session that uses it.
struct JavaClass {
  std::string name;
  /// Searched before the session's.
  std::vector<std::string> jars;
  std::vector<std::string> files;
};

}  // namespace hq
