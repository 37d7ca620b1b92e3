#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace hq {

/// Bytes by key, in the order of keys. What it hands out is valid until the next change.
class KeyValues {
 public:
  using Visitor = std::function<void(std::string_view key, std::string_view value)>;

  virtual ~KeyValues() = default;

  virtual std::optional<std::string_view> get(const std::string& key) = 0;
  virtual void put(const std::string& key, std::string_view value) = 0;
  /// A missing key is no error.
  virtual void erase(const std::string& key) = 0;
  /// `visit` must change nothing.
  virtual void scan(const std::string& prefix, const Visitor& visit) = 0;
};

/// Holds a session's temporary tables.
class MemoryKeyValues final : public KeyValues {
 public:
  std::optional<std::string_view> get(const std::string& key) override {
    const auto found = entries_.find(key);
    return found == entries_.end() ? std::nullopt : std::optional<std::string_view>(found->second);
  }

  void put(const std::string& key, std::string_view value) override { entries_[key] = value; }
  void erase(const std::string& key) override { entries_.erase(key); }

  void scan(const std::string& prefix, const Visitor& visit) override {
    for (auto at = entries_.lower_bound(prefix); at != entries_.end() && at->first.starts_with(prefix);
         ++at) {
      visit(at->first, at->second);
    }
  }

 private:
  std::map<std::string, std::string> entries_;
};

}  // namespace hq
