#include "parser/actions/queries.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/ascii.hpp"
#include "parser/token_values.hpp"

namespace hq::syntax {
namespace {

int height_of(const ast::Select& select) {
  using syntax::height_of;
  int height = std::max({height_of(select.where), height_of(select.having), height_of(select.qualify),
                         select.from ? select.from->height : 0,
                         select.transform ? height_of(select.transform->inputs) : 0});
  for (const ast::SelectItem& item : select.items) {
    height = std::max(height, item.expression->height);
  }
  for (const ast::NamedWindow& named : select.windows) {
    height = std::max(height, height_of(named.window));
  }
  if (select.group_by) {
    height = std::max(height, height_of(select.group_by->keys));
    for (const ast::Expressions& set : select.group_by->sets) {
      height = std::max(height, height_of(set));
    }
  }
  return height;
}

void grow_over(ast::Query& query, int child_height) {
  query.height = std::max(query.height, height_over(child_height, query.range));
}

// In the order in which they must be written.
std::array<bool, 5> closing_clauses(const ast::Query& query) {
  return {!query.order_by.empty(), !query.cluster_by.empty(), !query.distribute_by.empty(),
          !query.sort_by.empty(), query.limit.has_value()};
}

bool is_bare(const ast::Query& query) {
  return query.with.empty() && closing_clauses(query) == std::array<bool, 5>{};
}

// A query that can take further clauses: this one, or else one round it.
HeldQuery bare(Context& c, HeldQuery query) {
  if (is_bare(*query)) {
    return query;
  }
  const HeldQuery outer = c.hold(ast::Query{.range = query->range});
  grow_over(*outer, query->height);
  outer->body = share(query);
  return outer;
}

template <class List>
void move_unless_empty(List& from, List& to) {
  if (!from.empty()) {
    to = std::move(from);
  }
}

void move_closing_clauses(ast::Query from, ast::Query& to) {
  move_unless_empty(from.order_by, to.order_by);
  move_unless_empty(from.cluster_by, to.cluster_by);
  move_unless_empty(from.distribute_by, to.distribute_by);
  move_unless_empty(from.sort_by, to.sort_by);
  to.limit = from.limit;
}

void read_from(const ast::TableRefPtr& source, ast::Query& query) {
  ast::TableRefPtr& from = std::get<ast::Select>(query.body).from;
  from = from ? std::make_shared<const ast::TableRef>(stacked_on(source, *from)) : source;
  grow_over(query, from->height);
}

}  // namespace

ast::SortKey sort_key(ast::ExpressionPtr expression, Direction direction) {
  return {std::move(expression), direction.descending, direction.nulls_first};
}

ast::SortKeys ascending_keys(const ast::Expressions& expressions) {
  ast::SortKeys keys;
  for (const ast::ExpressionPtr& expression : expressions) {
    keys.push_back(sort_key(expression, ascending));
  }
  return keys;
}

ast::SortKeys sort_key_list(const Context& c, Held<ast::SortKeys> keys) {
  ast::SortKeys written = take(keys);
  if (written.size() != 1) {
    return written;
  }
  ast::SortKeys items;
  for (const ast::ExpressionPtr& item : tuple_items(c, written[0].expression)) {
    items.push_back({item, written[0].descending, written[0].nulls_first});
  }
  return items;
}

std::vector<ast::Hint> hints_of(const Token& token) {
  constexpr size_t opening_length = 3;
  std::vector<ast::Hint> hints;
  Lexer lexer(token.text(), std::min<size_t>(opening_length, token.length));
  bool in_arguments = false;
  for (Token next = lexer.next(); next.kind != TokenKind::end; next = lexer.next()) {
    if (next.is_symbol("(") || next.is_symbol(")")) {
      in_arguments = next.is_symbol("(") && !hints.empty();
    } else if (in_arguments && next.kind != TokenKind::symbol) {
      hints.back().arguments.push_back(to_lower(next.text()));
    } else if (next.kind == TokenKind::word) {
      hints.push_back({to_lower(next.text())});
    }
  }
  return hints;
}

HeldQuery select_head(Context& c, const Token& first, ast::Select select) {
  return c.hold(ast::Query{.body = std::move(select), .range = c.since(first.offset)});
}

HeldQuery transform_head(Context& c, const Token& first, const Token& hint, HeldExpressions inputs,
                         Held<ast::Transform> transform) {
  transform->inputs = take(inputs);
  transform->range = c.since(first.offset);
  return select_head(c, first, {.hints = hints_of(hint), .transform = share(transform)});
}

HeldQuery select(Context& c, HeldQuery head, HeldSource from, Held<ast::Select> filters) {
  auto& body = std::get<ast::Select>(head->body);
  ast::Select rest = take(filters);
  body.from = share(from);
  body.where = std::move(rest.where);
  body.group_by = std::move(rest.group_by);
  body.having = std::move(rest.having);
  body.windows = std::move(rest.windows);
  body.qualify = std::move(rest.qualify);
  head->range = c.since(head->range.offset);
  grow_over(*head, height_of(body));
  return head;
}

HeldQuery from_first(Context& c, size_t start, HeldSource source, HeldQuery body) {
  body->range = c.since(start);
  read_from(share(source), *body);
  return body;
}

HeldQuery values(Context& c, const Token& first, Held<std::vector<ast::Expressions>> rows) {
  const HeldQuery query = c.hold(ast::Query{.range = c.since(first.offset)});
  for (const ast::Expressions& row : *rows) {
    grow_over(*query, height_of(row));
  }
  query->body = ast::Values{take(rows)};
  return query;
}

HeldQuery set_operation(Context& c, HeldQuery left, SetOperator op, HeldQuery right) {
  const auto* earlier = std::get_if<ast::SetOperation>(&left->body);
  HeldQuery result = left;
  if (earlier == nullptr || earlier->kind != op.kind || earlier->all != op.all || !is_bare(*left)) {
    result = c.hold(ast::Query{.range = left->range});
    grow_over(*result, left->height);
    result->body = ast::SetOperation{op.kind, op.all, {share(left)}};
  }
  result->range = c.since(result->range.offset);
  grow_over(*result, right->height);
  std::get<ast::SetOperation>(result->body).operands.push_back(share(right));
  return result;
}

HeldQuery more_clauses(HeldQuery clauses, HeldQuery next) {
  const auto earlier = closing_clauses(*clauses);
  const auto added = closing_clauses(*next);
  const auto rank = std::find(added.begin(), added.end(), true) - added.begin();
  if (std::find(earlier.begin() + rank, earlier.end(), true) != earlier.end()) {
    throw parse_error(
        "Expected ORDER BY, CLUSTER BY, DISTRIBUTE BY, SORT BY and LIMIT in that order, once each",
        next->range);
  }
  move_closing_clauses(take(next), *clauses);
  return clauses;
}

HeldQuery with_clauses(Context& c, HeldQuery query, HeldQuery clauses) {
  query = bare(c, query);
  move_closing_clauses(take(clauses), *query);
  query->range = c.since(query->range.offset);
  grow_over(*query, std::max({height_of(query->order_by), height_of(query->cluster_by),
                              height_of(query->distribute_by), height_of(query->sort_by)}));
  return query;
}

HeldQuery with_common_tables(Context& c, const Token& with, Held<ast::CommonTables> tables, HeldQuery query) {
  query = query->with.empty() ? query : bare(c, query);
  query->with = take(tables);
  query->range = c.since(with.offset);
  for (const ast::CommonTable& table : query->with) {
    grow_over(*query, table.query->height);
  }
  return query;
}

Held<ast::InsertBranch> insert_branch(Context& c, Held<ast::InsertBranch> target, Held<ast::Names> columns,
                                      HeldQuery query) {
  if (columns) {
    std::get<ast::TableDestination>(target->destination).columns = take(columns);
  }
  target->query = share(query);
  target->range = c.since(target->range.offset);
  return target;
}

ast::Insert multi_insert(HeldSource source, Held<std::vector<ast::InsertBranch>> branches) {
  ast::Insert insert{.source = share(source), .branches = take(branches)};
  for (ast::InsertBranch& branch : insert.branches) {
    ast::Query query = *branch.query;
    read_from(insert.source, query);
    branch.query = std::make_shared<const ast::Query>(std::move(query));
  }
  return insert;
}

}  // namespace hq::syntax
