#include "actors/compiler/analyzer/queries/table_functions.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "actors/compiler/analyzer/expressions/function_calls.hpp"
#include "actors/compiler/analyzer/query_error_codes.hpp"
#include "core/ascii.hpp"
#include "core/functions/registry.hpp"

namespace hq {
namespace {

void check_names(const ast::Names& names, const std::string& function, size_t columns) {
  if (!names.empty() && names.size() != columns) {
    throw semantic_error(
        query_error::table_function_aliases,
        fmt::format("The number of aliases after {} must be {}, not {}", function, columns, names.size()),
        names.front().range);
  }
  std::set<std::string_view> seen;
  for (const ast::Name& name : names) {
    if (!seen.insert(name.text).second) {
      throw semantic_error(query_error::repeated_alias,
                           fmt::format("The alias '{}' is given twice", name.text), name.range);
    }
  }
}

}  // namespace

bool is_table_function(const ast::Expression& expression, const Environment& environment) {
  const auto* call = expression.as<ast::Call>();
  return call && builtin_functions().table(environment.function_name(call->name, expression.range));
}

LateralView bind_table_function(const ast::Expression& expression, const ast::Names& names,
                                const ExpressionBinder& binder) {
  const ast::Call& call = *expression.as<ast::Call>();
  Analysis& analysis = binder.analysis();
  const std::string name = binder.environment().function_name(call.name, expression.range);
  if (!builtin_functions().info(name)) {
    throw unknown_function(call.name, expression.range, analysis);
  }
  const TableFunction* function = builtin_functions().table(name);
  if (!function) {
    throw semantic_error(fmt::format("LATERAL VIEW needs a table function, which {} is not", call.name),
                         expression.range);
  }
  if (call.distinct || call.window) {
    throw semantic_error("A table function takes neither DISTINCT nor OVER", expression.range);
  }
  LateralView view{.function = function->info.names.front(),
                   .arguments = binder.bind_list(arguments_of(call, expression.range))};
  const std::vector<Field> fields =
      bind_function(*function, view.arguments, expression.range, analysis.context()).columns;
  check_names(names, call.name, fields.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    view.generated.push_back(
        analysis.new_column(fields[i].type, names.empty() ? to_lower(fields[i].name) : names[i].text));
  }
  return view;
}

Relation add_lateral_view(Relation input, const ast::LateralView& view, const Environment& environment) {
  Block block{environment, input.scope};
  ExtraColumns extra;
  LateralView bound = bind_table_function(*view.function, view.columns,
                                          ExpressionBinder(block, {.name = "LATERAL VIEW", .extra = &extra}));
  bound.outer = view.outer;
  // Hive lets a lateral view take an alias that is in use.
  for (const Column& column : bound.generated) {
    input.scope.add({view.alias.text, column.name, make_column(column)});
  }
  input.plan = make_plan(std::move(bound), {extra.apply(input.plan)});
  return input;
}

}  // namespace hq
