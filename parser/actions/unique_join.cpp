#include "parser/actions/unique_join.hpp"

#include <algorithm>

namespace hq::syntax {
namespace {

void refuse_star_over_reordered_join(const Context& c) {
  if (c.bare_star && c.reordered_join) {
    throw unsupported("SELECT * with a UNIQUEJOIN whose PRESERVE tables do not come first", c.bare_star);
  }
}

/// That each key of `source` equals the key of whichever of the `earlier` tables has a row.
HeldExpression keys_match(Context& c, std::span<const UniqueSource> earlier, const UniqueSource& source) {
  const size_t start = source.table->range.offset;
  ast::Expressions terms;
  for (size_t i = 0; i < source.keys.size(); ++i) {
    ast::Expressions candidates;
    for (const UniqueSource& other : earlier) {
      candidates.push_back(other.keys[i]);
    }
    const ast::ExpressionPtr key =
        candidates.size() == 1 ? candidates[0] : share(call(c, start, "coalesce", candidates));
    terms.push_back(share(call(c, start, "=", {key, source.keys[i]})));
  }
  return terms.size() == 1 ? c.hold(*terms[0]) : call(c, start, "and", std::move(terms));
}

}  // namespace

HeldSource unique_join(Context& c, const Token& first, Held<UniqueSources> held) {
  UniqueSources sources = take(held);
  for (const UniqueSource& source : sources) {
    if (source.keys.size() != sources[0].keys.size()) {
      throw semantic_error("The tables of a UNIQUEJOIN must have the same number of keys",
                           source.table->range);
    }
  }
  c.reordered_join |= !std::ranges::is_partitioned(sources, &UniqueSource::preserved);
  refuse_star_over_reordered_join(c);
  std::ranges::stable_partition(sources, &UniqueSource::preserved);
  const auto preserved = static_cast<size_t>(std::ranges::count(sources, true, &UniqueSource::preserved));
  const ast::JoinKind of_others = preserved == 0 ? ast::JoinKind::inner : ast::JoinKind::left_outer;
  HeldSource result = c.hold(*sources[0].table);
  for (size_t i = 1; i < sources.size(); ++i) {
    const std::span<const UniqueSource> earlier(sources.data(), std::clamp<size_t>(preserved, 1, i));
    result = joined(c, result, i < preserved ? ast::JoinKind::full_outer : of_others,
                    c.hold(*sources[i].table), keys_match(c, earlier, sources[i]), {});
  }
  result->range = c.since(first.offset);
  return result;
}

void note_select_item(Context& c, const ast::Expression& item) {
  if (item.as<ast::Star>() != nullptr && item.range.length == 1) {
    c.bare_star = item.range;
    refuse_star_over_reordered_join(c);
  }
}

}  // namespace hq::syntax
