#include "actors/tasks/operators/join_matcher.hpp"

#include <algorithm>
#include <utility>

#include "actors/tasks/operators/column_places.hpp"
#include "core/hashing.hpp"
#include "core/right_of_way.hpp"

namespace hq {
namespace {

constexpr size_t chain_look_ahead = 8;

bool is_every_row(const Selection& rows, size_t count) {
  if (rows.size() != count) {
    return false;
  }
  uint32_t difference = 0;
  for (uint32_t row = 0; row < count; ++row) {
    difference |= rows[row] ^ row;
  }
  return difference == 0;
}

}  // namespace

std::vector<ColumnId> column_list_of(const Expr& expr) {
  const ColumnSet columns = columns_of(expr);
  return {columns.begin(), columns.end()};
}

PairedColumns::PairedColumns(std::span<const ColumnId> wanted, const JoinTable& table) : table_(table) {
  const std::vector<ColumnId> build = ids_of(table.plan().sides[build_side].columns);
  std::vector<ColumnId> by_side[2];
  for (const ColumnId id : wanted) {
    sides_.push_back(find_place(build, id) ? build_side : probe_side);
    by_side[sides_.back()].push_back(id);
  }
  for (const size_t side : {build_side, probe_side}) {
    places_[side] = places_of(by_side[side], ids_of(table.plan().sides[side].columns));
  }
}

Batch PairedColumns::take(const Batch& probe, const RowPairs& pairs) const {
  Batch probe_part = pick_columns(probe, places_[probe_side]);
  if (!is_every_row(pairs.probe, probe.rows)) {
    probe_part = probe_part.select(pairs.probe);
  }
  Batch build_part{.rows = pairs.size()};
  for (const size_t place : places_[build_side]) {
    const Vector& column = table_.columns().columns[place];
    build_part.columns.push_back(column.size() == 1 ? column.repeat(0, pairs.size())
                                                    : column.select(pairs.build));
  }
  return arrange(std::move(probe_part), std::move(build_part));
}

Batch PairedColumns::take_build_rows(const Selection& rows) const {
  Batch nulls{.rows = rows.size()};
  for (const size_t place : places_[probe_side]) {
    const Type& type = table_.plan().sides[probe_side].columns[place].type;
    nulls.columns.push_back(Vector::constant(type, Value(), rows.size()));
  }
  return arrange(std::move(nulls), pick_columns(table_.columns(), places_[build_side]).select(rows));
}

Batch PairedColumns::arrange(Batch probe, Batch build) const {
  Batch result{.rows = build.rows};
  result.columns.reserve(sides_.size());
  size_t taken[2] = {};
  for (const size_t side : sides_) {
    result.columns.push_back(std::move((side == build_side ? build : probe).columns[taken[side]++]));
  }
  return result;
}

JoinMatcher::JoinMatcher(const JoinTable& table, const StatementContext& context)
    : table_(table), context_(context) {
  if (const ExprPtr& residual = table.plan().join->residual) {
    const std::vector<ColumnId> columns = column_list_of(*residual);
    residual_columns_.emplace(columns, table);
    residual_.emplace(residual, columns, context);
  }
}

void JoinMatcher::start(const Batch& probe, const Batch& keys) {
  probe_ = &probe;
  keys_ = keys;
  for (Vector& key : keys_.columns) {
    key = key.flatten();
  }
  chains_.resize(std::max(chains_.size(), keys.rows));
  chain_count_ = table_.find_chains(keys_, chains_.data());
  next_chain_ = 0;
}

RowPairs JoinMatcher::next_in_order() {
  if (!table_.has_long_chains()) {
    return first_links();
  }
  const size_t most = std::max(context_.batch_rows, chain_count_);
  RowPairs pairs{Selection(most), Selection(most)};
  size_t count = 0;
  while (has_more() && count < most) {
    if (next_chain_ + chain_look_ahead < chain_count_) {
      __builtin_prefetch(table_.links() + chains_[next_chain_ + chain_look_ahead].link - 1);
    }
    count = follow(chains_[next_chain_], pairs, count, most);
    next_chain_ += chains_[next_chain_].link == 0 ? 1 : 0;
  }
  return checked(std::move(pairs), count);
}

RowPairs JoinMatcher::next_round(std::span<const uint8_t> settled) {
  const bool first_link_decides = table_.is_exact() && !residual_ && !table_.plan().join->membership;
  if (first_link_decides || !table_.has_long_chains()) {
    return first_links();
  }
  const size_t quota = std::max<size_t>(1, context_.batch_rows / chain_count_);
  RowPairs pairs{Selection(quota * chain_count_), Selection(quota * chain_count_)};
  size_t count = 0;
  size_t open = 0;
  for (JoinTable::Chain chain : std::span(chains_).first(chain_count_)) {
    if (settled[chain.row] == 0) {
      count = follow(chain, pairs, count, count + quota);
      chains_[open] = chain;
      open += chain.link != 0 ? 1 : 0;
    }
  }
  chain_count_ = open;
  return checked(std::move(pairs), count);
}

/// Adds pairs from place `count` on, up to `end`, and returns the new count.
size_t JoinMatcher::follow(JoinTable::Chain& chain, RowPairs& pairs, size_t count, size_t end) const {
  const JoinTable::Link* links = table_.links();
  uint32_t* probe = pairs.probe.data();
  uint32_t* build = pairs.build.data();
  JoinTable::Chain rest = chain;
  while (rest.link != 0 && count < end) {
    const JoinTable::Link link = links[rest.link - 1];
    probe[count] = rest.row;
    build[count] = rest.link - 1;
    count += link.hash == rest.hash ? 1 : 0;
    rest.link = link.next;
  }
  chain.link = rest.link;
  return count;
}

RowPairs JoinMatcher::first_links() {
  const size_t count = chain_count_;
  RowPairs pairs{Selection(count), Selection(count)};
  uint32_t* probe = pairs.probe.data();
  uint32_t* build = pairs.build.data();
  for (size_t i = 0; i < count; ++i) {
    probe[i] = chains_[i].row;
    build[i] = chains_[i].link - 1;
  }
  next_chain_ = count;
  return checked(std::move(pairs), count);
}

RowPairs JoinMatcher::checked(RowPairs pairs, size_t count) {
  // One batch may find matches for hours.
  context_.throw_if_cancelled();
  give_way(context_.statement_id);
  if (!table_.is_exact()) {
    count = keep_equal_keys(pairs, count);
  }
  pairs.probe.shrink(count);
  pairs.build.shrink(count);
  if (!residual_ || count == 0) {
    return pairs;
  }
  const Selection passed = residual_->select(residual_columns_->take(*probe_, pairs));
  return {pairs.probe.select(passed), pairs.build.select(passed)};
}

size_t JoinMatcher::keep_equal_keys(RowPairs& pairs, size_t count) {
  uint32_t* probe = pairs.probe.data();
  uint32_t* build = pairs.build.data();
  differs_.assign(count, 0);
  for (size_t key = 0; key < keys_.columns.size(); ++key) {
    mark_differences(keys_.columns[key], probe, table_.keys().columns[key], build, differs_);
  }
  size_t kept = 0;
  for (size_t i = 0; i < count; ++i) {
    probe[kept] = probe[i];
    build[kept] = build[i];
    kept += 1 - differs_[i];
  }
  return kept;
}

}  // namespace hq
