#include "actors/compiler/analyzer/query_checks.hpp"

#include "actors/compiler/analyzer/expressions/expression_binder.hpp"
#include "actors/compiler/analyzer/queries/query.hpp"

namespace hq {

QueryShape check_query(const ast::Query& query, const StatementContext& context, Catalog& catalog) {
  Analysis analysis(context, catalog);
  analysis.define_view();
  QueryShape shape{.fields = fields_of(analyze_query(query, statement_environment(analysis)))};
  for (const TablePtr& table : analysis.tables_read()) {
    shape.tables.push_back(table->qualified_name());
    if (table->temporary) {
      shape.temporary_tables.push_back(table->qualified_name());
    }
  }
  return shape;
}

ExprPtr bind_row_expression(const ast::Expression& expression, std::span<const Field> columns,
                            const StatementContext& context, Catalog& catalog) {
  Analysis analysis(context, catalog);
  Scope row;
  for (const Field& column : columns) {
    row.add({"", column.name, make_column(analysis.new_column(column.type, column.name))});
  }
  Block block{{.analysis = analysis, .database = context.database}, row};
  return ExpressionBinder(block, {.name = "this statement"}).bind(expression);
}

}  // namespace hq
