#include "actors/compiler/analyzer/queries/query.hpp"

#include "actors/compiler/analyzer/queries/common_tables.hpp"
#include "actors/compiler/analyzer/queries/ordering.hpp"
#include "actors/compiler/analyzer/queries/query_block.hpp"
#include "actors/compiler/analyzer/queries/set_operations.hpp"
#include "actors/compiler/analyzer/queries/values.hpp"
#include "core/overloaded.hpp"

namespace hq {

Relation analyze_query(const ast::Query& query, const Environment& environment) {
  environment.analysis.context().throw_if_cancelled();
  const Analysis::Level level(environment.analysis);
  CommonTableScope common_tables(query.with, environment);
  const Environment& inner = common_tables.environment();
  return std::visit(
      Overloaded{
          [&](const ast::Select& select) { return analyze_select(select, query, inner); },
          [&](const ast::SetOperation& operation) {
            return order_rows(analyze_set_operation(operation, inner), query, inner);
          },
          [&](const ast::Values& values) { return order_rows(analyze_values(values, inner), query, inner); },
          [&](const ast::QueryPtr& nested) {
            return order_rows(analyze_query(*nested, inner), query, inner);
          },
      },
      query.body);
}

}  // namespace hq
