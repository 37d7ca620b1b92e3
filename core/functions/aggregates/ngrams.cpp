#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/functions/aggregates/families.hpp"
#include "core/functions/aggregates/summary.hpp"
#include "core/functions/arguments.hpp"

namespace hq {
namespace {

// However few are asked for, this many candidates are tracked.
constexpr size_t min_candidates = 1000;
// The map's node and the short strings of a typical n-gram.
constexpr size_t bytes_per_candidate = 160;

using Words = std::vector<std::string>;

struct Search {
  /// Words that must match, and blanks that make up the n-gram.
  std::vector<std::optional<std::string>> context;
  size_t wanted = 0;
  size_t candidates = 0;
};

/// The words of one array. A NULL among them reads as an empty word.
Words words_at(const Vector& arrays, size_t row) {
  const ListEntry list = arrays.at<ListEntry>(row);
  const Vector& elements = arrays.children()[0];
  Words words;
  for (size_t i = list.offset; i < list.offset + list.length; ++i) {
    words.emplace_back(elements.is_null(i) ? "" : elements.at<StringRef>(i).view());
  }
  return words;
}

class NgramSummary final : public Summary {
 public:
  explicit NgramSummary(std::shared_ptr<const Search> search) : search_(std::move(search)) {}

  void add(const Vector& values, size_t row) override {
    if (!values.type().element().is(TypeKind::array)) {
      add_sentence(words_at(values, row));
      return;
    }
    const ListEntry list = values.at<ListEntry>(row);
    for (size_t i = list.offset; i < list.offset + list.length; ++i) {
      if (!values.children()[0].is_null(i)) {
        add(values.children()[0], i);
      }
    }
  }

  void merge_entry(const Vector& values, size_t row, double weight) override {
    count(words_at(values, row), weight);
  }

  void write_entries(VectorBuilder& entries) const override { write(entries, search_->candidates); }

  void write_result(VectorBuilder& result) const override {
    if (counts_.empty()) {
      result.add_null();
      return;
    }
    write(result.child(), search_->wanted);
    result.end_list();
  }

  size_t bytes() const override { return sizeof(*this) + (counts_.size() * bytes_per_candidate); }

 private:
  using Entry = std::pair<Words, double>;

  void add_sentence(const Words& words) {
    const auto& context = search_->context;
    for (size_t start = 0; start + context.size() <= words.size(); ++start) {
      Words ngram;
      bool fits = true;
      for (size_t i = 0; fits && i < context.size(); ++i) {
        if (context[i]) {
          fits = *context[i] == words[start + i];
        } else {
          ngram.push_back(words[start + i]);
        }
      }
      if (fits) {
        count(std::move(ngram), 1);
      }
    }
  }

  void count(Words ngram, double times) {
    counts_[std::move(ngram)] += times;
    if (counts_.size() > 2 * search_->candidates) {
      const std::vector<Entry> kept = most_frequent(search_->candidates);
      counts_ = {kept.begin(), kept.end()};
    }
  }

  /// As in Hive, the last in the alphabet win a tie for a place, and equals are listed alphabetically.
  std::vector<Entry> most_frequent(size_t limit) const {
    const auto more_frequent = [](const Entry& a, const Entry& b) { return a.second > b.second; };
    std::vector<Entry> entries(counts_.rbegin(), counts_.rend());
    std::stable_sort(entries.begin(), entries.end(), more_frequent);
    entries.resize(std::min(entries.size(), limit));
    std::reverse(entries.begin(), entries.end());
    std::stable_sort(entries.begin(), entries.end(), more_frequent);
    return entries;
  }

  void write(VectorBuilder& entries, size_t limit) const {
    for (const auto& [ngram, times] : most_frequent(limit)) {
      for (const std::string& word : ngram) {
        entries.child(0).child().add_string(word);
      }
      entries.child(0).end_list();
      entries.child(1).add_double(times);
      entries.end_record();
    }
  }

  std::shared_ptr<const Search> search_;
  std::map<Words, double> counts_;
};

bool is_word_array(const Type& type) {
  return type.is(TypeKind::array) && type.element().is_text();
}

BoundAggregate bind_search(const CallSite& call, Search search) {
  const Type& text = call.arguments[0]->type;
  if (!is_word_array(text) && !(text.is(TypeKind::array) && is_word_array(text.element()))) {
    throw argument_type_error(call, 0, "array<string> or array<array<string>>");
  }
  search.wanted = constant_count(call, 2, 1);
  const size_t factor = call.arguments.size() == 4 ? constant_count(call, 3, 1) : 1;
  search.candidates = std::max(search.wanted * factor, min_candidates);
  const Type ngram = Type::array(TypeKind::string);
  const Type result = Type::array(Type::structure({{"ngram", ngram}, {"estfrequency", TypeKind::float64}}));
  const auto shared = std::make_shared<const Search>(std::move(search));
  return bind_summary(argument_types(call), ngram, result,
                      [shared] { return std::make_unique<NgramSummary>(shared); });
}

BoundAggregate bind_ngrams(const CallSite& call) {
  require_argument_count(call, 3, 4);
  Search search;
  search.context.resize(constant_count(call, 1, 1));
  return bind_search(call, std::move(search));
}

BoundAggregate bind_context_ngrams(const CallSite& call) {
  require_argument_count(call, 3, 4);
  const Type& type = call.arguments[1]->type;
  Search search;
  if (is_word_array(type) || type == Type::array(TypeKind::null)) {
    for (const Value& word : constant_argument(call, 1).as_values()) {
      search.context.push_back(word.is_null() ? std::nullopt : std::optional(word.as_string()));
    }
  }
  if (std::find(search.context.begin(), search.context.end(), std::nullopt) == search.context.end()) {
    throw argument_type_error(call, 1, "an array of words with a NULL for each blank to fill");
  }
  return bind_search(call, std::move(search));
}

}  // namespace

void add_ngrams(FunctionRegistry& registry) {
  registry.add(AggregateFunction{
      {{"ngrams"},
       "ngrams(sentences, n, k[, precision])",
       "Estimates the k most frequent runs of n words. A higher precision keeps more candidates."},
      bind_ngrams});
  registry.add(AggregateFunction{{{"context_ngrams"},
                                  "context_ngrams(sentences, array(word | NULL, ...), k[, precision])",
                                  "Estimates the k most frequent ways to fill the NULLs in a phrase."},
                                 bind_context_ngrams});
}

}  // namespace hq
