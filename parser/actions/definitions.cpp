#include "parser/actions/definitions.hpp"

#include <fmt/core.h>

#include <iterator>
#include <utility>

#include "core/ascii.hpp"
#include "parser/token_values.hpp"

namespace hq::syntax {
namespace {

template <class T>
void move_to_end(std::vector<T>& from, std::vector<T>& to) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

}  // namespace

HeldElements merged(HeldElements elements, HeldElements more) {
  TableElements added = take(more);
  move_to_end(added.columns, elements->columns);
  move_to_end(added.constraints, elements->constraints);
  return elements;
}

HeldElements with_constraint(Context& c, HeldElements column, const Token& name,
                             Held<ast::Constraint> constraint) {
  constraint->name = name_of(name);
  if (column) {
    constraint->columns = {column->columns.back().name};
  }
  const HeldElements elements = column ? column : c.hold(TableElements{});
  elements->constraints.push_back(take(constraint));
  return elements;
}

void set_option(Context& c, TableElements& elements, ConstraintOption option) {
  if (elements.constraints.empty()) {
    throw parse_error("Expected a constraint before this option",
                      c.since(elements.columns.back().name.range.offset));
  }
  elements.constraints.back().*option.member = option.value;
}

Held<ast::Constraint> constraint(Context& c, const Token& first, ast::Constraint::Kind kind,
                                 Held<ast::Names> columns, HeldExpression expression) {
  return c.hold(ast::Constraint{.kind = kind,
                                .columns = take(columns),
                                .expression = share(expression),
                                .range = c.since(first.offset)});
}

Held<ast::Constraint> foreign_key(Context& c, const Token& first, Held<ast::Names> columns,
                                  Held<ast::TableName> table, Held<ast::Names> referenced) {
  const Held<ast::Constraint> key = constraint(c, first, ast::Constraint::Kind::foreign_key, columns);
  key->referenced_table = take(table);
  key->referenced_columns = take(referenced);
  return key;
}

void require_once(bool given_before, const Token& first) {
  if (given_before) {
    throw parse_error(fmt::format("The {} clause is given twice", to_upper(first.text())), first.range());
  }
}

void set_partition_columns(ast::CreateTable& table, const Token& first, HeldElements elements) {
  require_once(!table.partitioned_by.empty(), first);
  TableElements partitioning = take(elements);
  table.partitioned_by = std::move(partitioning.columns);
  move_to_end(partitioning.constraints, table.constraints);
}

void set_stored_as_directories(ast::CreateTable& table, const Token& first) {
  if (!table.skew) {
    throw parse_error("STORED AS DIRECTORIES needs SKEWED BY before it", first.range());
  }
  table.skew->stored_as_directories = true;
}

std::vector<std::string> skewed_key(const Context& c, const ast::ExpressionPtr& key) {
  std::vector<std::string> texts;
  for (const ast::ExpressionPtr& item : tuple_items(c, key)) {
    const ast::ExpressionPtr value = constant(item);
    if (value->as<ast::Literal>() == nullptr) {
      throw parse_error("A skewed value must be a literal", value->range);
    }
    texts.push_back(value->as<ast::Literal>()->text);
  }
  return texts;
}

Held<ast::Skew> skew(Context& c, Held<ast::Names> columns, HeldExpressions keys) {
  ast::Skew result{take(columns)};
  for (const ast::ExpressionPtr& key : take(keys)) {
    result.values.push_back(skewed_key(c, key));
  }
  return c.hold(std::move(result));
}

Held<ast::PartitionSpec> exact_partition(Held<ast::PartitionSpec> spec) {
  for (const ast::PartitionValue& value : *spec) {
    if (value.comparison != "=") {
      throw parse_error(
          fmt::format("Expected '=' but found '{}', which only DROP PARTITION allows", value.comparison),
          value.column.range);
    }
  }
  return spec;
}

ast::alter::ChangeColumn change_column(const Token& old_name, HeldElements column, bool first,
                                       const Token& after, bool cascade) {
  TableElements elements = take(column);
  return {name_of(old_name),
          std::move(elements.columns.front()),
          std::move(elements.constraints),
          first,
          name_of(after),
          cascade};
}

ast::alter::AddColumns add_columns(HeldElements elements, bool replace, bool cascade) {
  TableElements added = take(elements);
  return {std::move(added.columns), std::move(added.constraints), replace, cascade};
}

}  // namespace hq::syntax
