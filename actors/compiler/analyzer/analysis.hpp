#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "actors/compiler/analyzer/scope.hpp"
#include "actors/messages/catalog.hpp"
#include "actors/messages/statement_plan.hpp"
#include "actors/messages/user_function.hpp"
#include "core/statement_context.hpp"

namespace hq {

namespace ast {
struct TableRef;
}
class CommonTableScope;
struct Correlation;

/// A relation that is one of the statement's shared plans.
struct SharedRelation {
  size_t index = 0;
  Relation relation;
};

/// What all parts of one statement's analysis share.
class Analysis {
 public:
  Analysis(const StatementContext& context, Catalog& catalog) : context_(context), catalog_(catalog) {}

  const StatementContext& context() const { return context_; }
  const Settings& settings() const { return context_.settings; }
  Catalog& catalog() { return catalog_; }

  /// A column with an id of its own. Without a name it is named after that id.
  Column new_column(Type type, std::string name = {});
  Projection project(ExprPtr expr, std::string name = {});

  /// `make_call` and `make_cast`, with errors placed at `position`.
  ExprPtr call(std::string_view function, std::vector<ExprPtr> arguments, Position position = {}) const;
  ExprPtr cast(const ExprPtr& expr, const Type& type, Position position = {}) const;

  SharedRelation share(Relation relation, bool streamed);
  /// One more reader of `shared`: the same names for columns of its own.
  Relation read(const SharedRelation& shared);

  /// The session's, fetched on first use.
  const std::vector<MacroPtr>& macros();
  const std::vector<UserFunction>& user_functions();

  /// Whether others will read through this query, which its author must then be able to allow.
  bool defines_view() const { return defines_view_; }
  void define_view() { defines_view_ = true; }

  void note_read(TablePtr table) { tables_read_.push_back(std::move(table)); }
  const std::vector<TablePtr>& tables_read() const { return tables_read_; }

  /// One level of the analyzer's recursion. Views, macros and common tables nest beyond what the parser has
  /// seen.
  class Level {
   public:
    /// Throws if there are too many.
    explicit Level(Analysis& analysis);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --levels_; }

   private:
    size_t& levels_;
  };

  /// Counts the text of a view or macro. Throws once the statement would be too long with all written out.
  void note_expansion(std::string_view text);

  /// A plan that holds the shared plans, and to which the caller adds the roots. This ends the analysis.
  StatementPlan finish();

 private:
  const StatementContext& context_;
  Catalog& catalog_;
  ColumnId next_column_id_ = 0;
  size_t levels_ = 0;
  size_t expanded_bytes_ = 0;
  std::vector<SharedPlan> shared_;
  std::optional<std::vector<MacroPtr>> macros_;
  std::optional<std::vector<UserFunction>> user_functions_;
  std::vector<TablePtr> tables_read_;
  bool defines_view_ = false;
};

/// A view, macro or constraint whose stored text is being analysed, in a chain to those that use it.
struct Expansion {
  /// As `view sales.totals`.
  std::string subject;
  const Expansion* parent = nullptr;
  /// Null unless it is a view.
  const Table* view = nullptr;
  /// How many others it has led to, on all levels.
  mutable size_t descendants = 0;
};

/// The FROM clause of a multi-insert.
struct SharedSource {
  const ast::TableRef* syntax = nullptr;
  SharedRelation rows;
};

/// Where a query or an expression stands. Cheap to copy; what it points to outlives it.
struct Environment {
  Analysis& analysis;
  /// That unqualified table names refer to.
  std::string_view database;
  /// Whether the text mentions a virtual column. Scans offer them only then.
  bool virtual_columns = false;
  CommonTableScope* common_tables = nullptr;
  /// For a subquery in an expression.
  Correlation* outer = nullptr;
  const Expansion* expansion = nullptr;
  const SharedSource* shared_source = nullptr;

  /// The name under which the registry knows a function that is called by `written`.
  std::string function_name(const std::string& written, SourceRange range) const;

  /// Stored text has no place in the statement, so a warning about it has none either.
  void warn(std::string text, SourceRange range) const;
};

/// The environment of a statement's own text.
Environment statement_environment(Analysis& analysis);

/// The environment of stored text, which sees nothing of the query that uses it. Throws if `expansion` is
/// among its own parents.
Environment stored_text_environment(Analysis& analysis, const Expansion& expansion, std::string_view text,
                                    std::string_view database);

/// An error in stored text, moved to where the statement uses that text.
Error error_in(const Expansion& expansion, const Error& error, SourceRange use);

}  // namespace hq
