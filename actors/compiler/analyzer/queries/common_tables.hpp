#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "actors/compiler/analyzer/analysis.hpp"
#include "parser/ast/query.hpp"

namespace hq {

/// The tables of one WITH clause. As in Hive, they may use each other in any order, and one that nothing
/// reads is never analysed.
class CommonTableScope {
 public:
  CommonTableScope(const ast::CommonTables& tables, const Environment& environment);
  CommonTableScope(const CommonTableScope&) = delete;
  CommonTableScope& operator=(const CommonTableScope&) = delete;

  /// In which these tables can be seen.
  const Environment& environment() const { return environment_; }

  /// A new reader of the nearest table of this name, if there is one. A table does not see itself.
  std::optional<Relation> read(const std::string& name);
  /// Whether the definition of a table of this name is being analysed.
  bool is_defining(const std::string& name) const;

 private:
  struct Entry {
    const ast::CommonTable* syntax = nullptr;
    bool defining = false;
    std::optional<SharedRelation> rows;
  };

  void define(Entry& entry);

  CommonTableScope* parent_;
  Environment environment_;
  std::unordered_map<std::string, Entry> entries_;
};

}  // namespace hq
