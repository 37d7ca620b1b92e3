#include "actors/compiler/analyzer/analysis.hpp"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "actors/compiler/analyzer/sources/table_scans.hpp"
#include "actors/messages/catalog_requests.hpp"
#include "core/functions/calls.hpp"
#include "core/jvm/java_functions.hpp"
#include "core/limits.hpp"
#include "core/plugins/plugin_functions.hpp"
#include "parser/parser.hpp"

namespace hq {
namespace {

constexpr size_t max_levels = 3 * max_nesting;
constexpr size_t max_expansion_depth = 200;
// Definitions that each use the next one twice would otherwise double the work at every level.
constexpr size_t max_descendants = 10'000;

}  // namespace

Column Analysis::new_column(Type type, std::string name) {
  const ColumnId id = next_column_id_++;
  return {id, name.empty() ? fmt::format("_col{}", id) : std::move(name), std::move(type)};
}

Projection Analysis::project(ExprPtr expr, std::string name) {
  if (name.empty() && expr->is_column()) {
    name = expr->name;
  }
  Column column = new_column(expr->type, std::move(name));
  return {std::move(column), std::move(expr)};
}

ExprPtr Analysis::call(std::string_view function, std::vector<ExprPtr> arguments, Position position) const {
  try {
    return make_call(function, std::move(arguments), context_);
  } catch (const Error& error) {
    throw error.at(position);
  }
}

ExprPtr Analysis::cast(const ExprPtr& expr, const Type& type, Position position) const {
  try {
    return make_cast(expr, type, context_);
  } catch (const Error& error) {
    throw error.at(position);
  }
}

SharedRelation Analysis::share(Relation relation, bool streamed) {
  shared_.push_back({relation.plan, streamed});
  return {shared_.size() - 1, std::move(relation)};
}

Relation Analysis::read(const SharedRelation& shared) {
  SharedRead read{.index = shared.index};
  std::unordered_map<ColumnId, ExprPtr> copies;
  for (const Column& column : shared.relation.plan->columns) {
    read.columns.push_back(new_column(column.type, column.name));
    read.sources.push_back(column.id);
    copies[column.id] = make_column(read.columns.back());
  }
  // Passes recurse from a reader into what it reads, so it counts as that deep.
  Plan reader = *make_plan(std::move(read));
  reader.extent.height = extent_over({&shared.relation.plan, 1}, 0).height;
  Relation copy{.plan = std::make_shared<const Plan>(std::move(reader))};
  for (ScopeColumn column : shared.relation.scope.columns()) {
    column.value = rewrite(column.value, [&](const ExprPtr& expr) {
      return expr->is_column() ? copies.at(expr->column) : nullptr;
    });
    copy.scope.add(std::move(column));
  }
  return copy;
}

const std::vector<MacroPtr>& Analysis::macros() {
  if (!macros_) {
    macros_ = catalog_.macros();
  }
  return *macros_;
}

const std::vector<UserFunction>& Analysis::user_functions() {
  if (!user_functions_) {
    user_functions_ = catalog_.ask({request::Functions{}})->functions;
  }
  return *user_functions_;
}

Analysis::Level::Level(Analysis& analysis) : levels_(analysis.levels_) {
  if (levels_ == max_levels) {
    throw semantic_error(
        fmt::format("The statement is nested more than {} levels deep, with its views, macros and common "
                    "tables written out",
                    max_levels));
  }
  ++levels_;
}

void Analysis::note_expansion(std::string_view text) {
  context_.throw_if_cancelled();
  expanded_bytes_ += text.size();
  if (expanded_bytes_ > max_statement_bytes) {
    throw semantic_error(
        fmt::format("The statement is longer than {} MiB, with its views and macros written out",
                    max_statement_bytes >> 20));
  }
}

StatementPlan Analysis::finish() {
  return {.shared = std::move(shared_), .next_column_id = next_column_id_};
}

std::string Environment::function_name(const std::string& written, SourceRange range) const {
  // The names that plans give to the functions of plug-ins are not for users to call.
  if (find_plugin_function(written) != nullptr) {
    return "";
  }
  const bool is_builtin = builtin_functions().info(written) != nullptr;
  const UserFunction* function = find_user_function(analysis.user_functions(), written, database, is_builtin);
  try {
    if (function != nullptr && function->plugin.empty()) {
      return register_java_function({function->implementation, function->jars, function->files},
                                    analysis.context());
    }
    return function ? register_plugin_function(load_plugin(function->plugin), function->load(), parse_type)
                    : written;
  } catch (const Error& error) {
    throw error.at(range);
  }
}

void Environment::warn(std::string text, SourceRange range) const {
  analysis.context().warnings.add({.text = std::move(text), .position = expansion ? Position() : range});
}

Environment statement_environment(Analysis& analysis) {
  return {.analysis = analysis,
          .database = analysis.context().database,
          .virtual_columns = mentions_virtual_column(analysis.context().text)};
}

Environment stored_text_environment(Analysis& analysis, const Expansion& expansion, std::string_view text,
                                    std::string_view database) {
  size_t depth = 0;
  for (const Expansion* user = expansion.parent; user; user = user->parent) {
    if (user->subject == expansion.subject) {
      throw semantic_error("Its definition is recursive");
    }
    if (++depth > max_expansion_depth) {
      throw semantic_error(fmt::format("Views and macros are nested over {} deep", max_expansion_depth));
    }
    if (++user->descendants > max_descendants) {
      throw semantic_error(fmt::format("Written out, {} uses other views and macros over {} times",
                                       user->subject, max_descendants));
    }
  }
  analysis.note_expansion(text);
  return {.analysis = analysis,
          .database = database,
          .virtual_columns = mentions_virtual_column(text),
          .expansion = &expansion};
}

Error error_in(const Expansion& expansion, const Error& error, SourceRange use) {
  if (error.kind() != ErrorKind::parse && error.kind() != ErrorKind::semantic) {
    return error;
  }
  // Of a long chain, the user needs only the ends.
  constexpr size_t long_message = 300;
  if (expansion.parent != nullptr && error.message().size() > long_message) {
    return semantic_error(error.code(), error.message(), use);
  }
  return semantic_error(error.code(), fmt::format("In {}: {}", expansion.subject, error.message()), use);
}

}  // namespace hq
