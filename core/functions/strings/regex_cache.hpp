#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/functions/regex.hpp"

namespace hq {

/// Compiled patterns for a function whose pattern may differ from row to row. A copy starts empty.
class RegexCache {
 public:
  RegexCache() = default;
  RegexCache(const RegexCache& /*other*/) {}
  RegexCache& operator=(const RegexCache&) = delete;

  /// Valid until the next call.
  Regex& operator[](std::string_view pattern) {
    if (last_ == nullptr || last_->first != pattern) {
      last_ = nullptr;
      auto found = compiled_.find(pattern);
      if (found == compiled_.end()) {
        if (compiled_.size() == capacity) {
          compiled_.clear();
        }
        found = compiled_.emplace(pattern, Regex(pattern)).first;
      }
      last_ = &*found;
    }
    return last_->second;
  }

 private:
  // Enough for a join with a table of rules, at a few kilobytes a pattern.
  static constexpr size_t capacity = 1024;

  std::map<std::string, Regex, std::less<>> compiled_;
  std::pair<const std::string, Regex>* last_ = nullptr;
};

}  // namespace hq
