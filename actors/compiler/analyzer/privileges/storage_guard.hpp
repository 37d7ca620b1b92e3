#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/access.hpp"
#include "parser/ast/name.hpp"

namespace hq {

/// Keeps a user who is no administrator away from the host's files and code, and from the files of other
/// people's tables. Each check throws `access_denied`.
class StorageGuard {
 public:
  StorageGuard(Catalog& catalog, const Access& access) : catalog_(catalog), access_(access) {}

  /// A path as a statement gives it; a relative one starts at `base`, if there is one.
  void check_path(std::string_view text, std::string_view base = {});
  /// The same, for a path that may be a glob.
  void check_pattern(std::string_view text);

  /// The folder that a new table or database gets unasked must not be in use by another owner's table. This
  /// binds administrators too, or a user could claim the folder of a table that is yet to come.
  void check_default_location(const std::string& path);
  void check_default_location(std::string_view database, std::string_view table);

  /// Of SerDes, input and output formats and storage handlers. Empty names pass.
  void check_classes(std::initializer_list<std::string_view> names) const;
  void check_properties(const ast::Properties& properties);
  /// All of these, for a definition that comes from a file.
  void check_definition(const StorageFormat& format, const Properties& properties);

 private:
  /// A folder of a table, of one of its partitions, or of a database.
  struct Claim {
    std::string path;
    std::string subject;
  };

  void check_property(const std::string& key, const std::string& value);
  void check_real_path(const std::string& path);
  /// Of the tables and databases that the user does not own.
  const std::vector<Claim>& foreign_claims();

  Catalog& catalog_;
  const Access& access_;
  std::optional<std::vector<Claim>> foreign_claims_;
};

}  // namespace hq
