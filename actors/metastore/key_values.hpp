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
  using Walker = std::function<bool(std::string_view key, std::string_view value)>;

  virtual ~KeyValues() = default;

  virtual std::optional<std::string_view> get(const std::string& key) = 0;
  virtual void put(const std::string& key, std::string_view value) = 0;
  /// A missing key is no error.
  virtual void erase(const std::string& key) = 0;
  /// Visits the keys that are not below `first`, until `visit` returns false. It must change nothing.
  virtual void walk(const std::string& first, const Walker& visit) = 0;

  void scan(const std::string& prefix, const Visitor& visit) {
    walk(prefix, [&](std::string_view key, std::string_view value) {
      if (!key.starts_with(prefix)) {
        return false;
      }
      visit(key, value);
      return true;
    });
  }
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

  void walk(const std::string& first, const Walker& visit) override {
    auto at = entries_.lower_bound(first);
    while (at != entries_.end() && visit(at->first, at->second)) {
      ++at;
    }
  }

 private:
  std::map<std::string, std::string> entries_;
};

}  // namespace hq
