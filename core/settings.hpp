#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace hq {

enum class SettingType : uint8_t {
  boolean,
  integer,
  /// Bytes, with an optional unit: `64mb`.
  size,
  text,
};

struct SettingDeclaration {
  std::string_view name;
  SettingType type;
  std::string_view default_value;
  std::string_view description;
};

/// Every setting that hq acts on. They are declared in setting_list.cpp and nowhere else.
std::span<const SettingDeclaration> declared_settings();

/// A session's settings. Names that hq does not declare are kept and have no effect.
class Settings {
 public:
  using Map = std::map<std::string, std::string, std::less<>>;

  /// Throws a semantic error for a value that does not fit a declared setting's type.
  void set(const std::string& name, std::string value);
  void reset(std::string_view name);
  /// The value that was set, else the default, else nothing.
  std::optional<std::string> find(std::string_view name) const;
  const Map& changed() const { return changed_; }

  /// These take declared names only. They search a map: call them once a plan or task, not once a row.
  bool boolean(std::string_view name) const;
  /// An integer or a size.
  int64_t integer(std::string_view name) const;
  std::string text(std::string_view name) const;

 private:
  Map changed_;
};

}  // namespace hq
