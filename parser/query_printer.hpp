#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "parser/ast/query.hpp"

namespace hq::syntax {

/// A line of a printed tree, under which children can be added. Children must be added in the order in
/// which they are to appear.
class TreeLine {
 public:
  /// The invisible parent of the root.
  explicit TreeLine(std::string& out) : out_(&out) {}

  TreeLine add(std::string_view label, std::string_view detail = {}) const;
  void add_if(bool condition, std::string_view label, std::string_view detail = {}) const;
  /// `label 'text'`, if there is a text.
  void add_text(std::string_view label, const std::optional<std::string>& text) const;

 private:
  std::string* out_;
  size_t depth_ = 0;
};

std::string text_of(const ast::TableName& name);
std::string text_of(const ast::Names& names, std::string_view separator = ", ");

// Each adds its subject under `parent`, or nothing if that is absent or empty.
void print(TreeLine parent, const ast::Expression& expression);
void print(TreeLine parent, const ast::Query& query);
void print(TreeLine parent, const ast::TableRef& table);
void print(TreeLine parent, const ast::CommonTables& tables);
void print(TreeLine parent, const ast::PartitionSpec& partition);
void print(TreeLine parent, const ast::Properties& properties);
void print(TreeLine parent, const std::optional<ast::RowFormat>& format);
void print(TreeLine parent, const std::optional<ast::FileFormat>& format);
void print(TreeLine parent, std::string_view label, const ast::ExpressionPtr& expression);
void print(TreeLine parent, std::string_view label, const ast::Expressions& expressions);
void print(TreeLine parent, std::string_view label, const ast::Names& names);
void print(TreeLine parent, std::string_view label, const ast::ColumnDefinitions& columns);

}  // namespace hq::syntax
