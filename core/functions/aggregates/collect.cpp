#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "core/functions/aggregates/families.hpp"
#include "core/functions/arguments.hpp"
#include "core/hashing.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

constexpr uint32_t no_element = UINT32_MAX;

/// The elements of all groups in one column, in order of arrival and chained by group. No group allocates.
class GroupLists {
 public:
  explicit GroupLists(const Type& element) : elements_(element) {}

  void resize(size_t groups) { chains_.resize(groups); }

  /// Makes a row of the current batch its group's last element, and returns the element's number.
  uint32_t add(uint32_t group, uint32_t row) {
    if (previous_.size() == no_element) {
      throw execution_error("One task cannot collect more than 4,294,967,295 values into arrays");
    }
    Chain& chain = chains_[group];
    previous_.push_back(chain.last);
    chain = {static_cast<uint32_t>(previous_.size() - 1), chain.length + 1};
    added_rows_.push_back(row);
    return chain.last;
  }

  /// Copies the values of the rows that were added.
  void take_values(const Vector& batch) {
    elements_.append(batch, added_rows_);
    added_rows_.clear();
  }

  Vector elements() const { return elements_.view(); }

  Vector lists(size_t begin, size_t count) const {
    const std::span<const Chain> chains(chains_.data() + begin, count);
    size_t total = 0;
    for (const Chain& chain : chains) {
      total += chain.length;
    }
    Selection order(total);
    std::vector<ListEntry> entries;
    uint32_t end = 0;
    for (const Chain& chain : chains) {
      entries.push_back({end, chain.length});
      end += chain.length;
      uint32_t* place = order.data() + end;
      for (uint32_t element = chain.last; element != no_element; element = previous_[element]) {
        *--place = element;
      }
    }
    Vector result = Vector::list(Type::array(elements_.type()), count, elements().select(order).flatten());
    std::copy(entries.begin(), entries.end(), result.mutable_values<ListEntry>());
    return result;
  }

  size_t bytes() const {
    return elements_.bytes() + (previous_.capacity() * sizeof(uint32_t)) +
           (chains_.capacity() * sizeof(Chain));
  }

 private:
  struct Chain {
    uint32_t last = no_element;
    uint32_t length = 0;
  };

  VectorBuilder elements_;
  std::vector<uint32_t> previous_;
  std::vector<Chain> chains_;
  std::vector<uint32_t> added_rows_;
};

class CollectList : public Accumulator {
 public:
  explicit CollectList(const Type& element) : lists_(element) {}

  void resize(size_t groups) final { lists_.resize(groups); }
  void update(std::span<const Vector> arguments, std::span<const uint32_t> groups) final {
    collect(arguments[0], groups);
  }

  void merge(const Vector& partials, std::span<const uint32_t> groups) final {
    std::vector<uint32_t> elements;
    std::vector<uint32_t> element_groups;
    for (size_t row = 0; row < groups.size(); ++row) {
      const ListEntry list = partials.at<ListEntry>(row);
      for (uint32_t i = 0; i < list.length; ++i) {
        elements.push_back(list.offset + i);
        element_groups.push_back(groups[row]);
      }
    }
    collect(partials.children()[0].select(Selection::of(elements)), element_groups);
  }

  Vector partial(size_t begin, size_t count) const final { return lists_.lists(begin, count); }
  Vector finish(size_t begin, size_t count) const final { return lists_.lists(begin, count); }
  size_t bytes() const override { return lists_.bytes(); }

 protected:
  virtual void collect(const Vector& values, std::span<const uint32_t> groups) {
    for (uint32_t row = 0; row < groups.size(); ++row) {
      if (!values.is_null(row)) {
        lists_.add(groups[row], row);
      }
    }
    lists_.take_values(values);
  }

  GroupLists lists_;
};

/// One hash table of (group, value) serves all groups.
class CollectSet final : public CollectList {
 public:
  using CollectList::CollectList;

  size_t bytes() const override { return lists_.bytes() + (table_.capacity() * sizeof(Slot)); }

 private:
  struct Slot {
    uint64_t hash = 0;
    uint32_t group = 0;
    uint32_t element = no_element;
  };

  void collect(const Vector& input, std::span<const uint32_t> groups) override {
    const Vector values = input.flatten();
    make_room(groups.size());
    hashes_.resize(groups.size());
    hash_rows({&values, 1}, hashes_);
    places_.resize(groups.size());
    rows_.clear();
    for (uint32_t row = 0; row < groups.size(); ++row) {
      hashes_[row] = mix(hashes_[row] + groups[row]);
      places_[row] = hashes_[row];
      __builtin_prefetch(&slot(places_[row]));
      if (!values.is_null(row)) {
        rows_.push_back(row);
      }
    }
    while (!rows_.empty()) {
      insert_or_find_twins(groups);
      lists_.take_values(values);
      drop_rows_equal_to_twins(values);
    }
  }

  /// Leaves in `rows_` those that met an element with their hash and group, and those elements in `twins_`.
  void insert_or_find_twins(std::span<const uint32_t> groups) {
    twins_.clear();
    for (const uint32_t row : rows_) {
      Slot* found = &slot(places_[row]++);
      while (found->element != no_element && (found->hash != hashes_[row] || found->group != groups[row])) {
        found = &slot(places_[row]++);
      }
      if (found->element == no_element) {
        *found = {hashes_[row], groups[row], lists_.add(groups[row], row)};
        ++used_;
      } else {
        rows_[twins_.size()] = row;
        twins_.push_back(found->element);
      }
    }
    rows_.resize(twins_.size());
  }

  void drop_rows_equal_to_twins(const Vector& values) {
    differs_.assign(rows_.size(), 0);
    mark_differences(values, rows_.data(), lists_.elements(), twins_.data(), differs_);
    size_t kept = 0;
    for (size_t i = 0; i < rows_.size(); ++i) {
      rows_[kept] = rows_[i];
      kept += differs_[i] != 0 ? 1 : 0;
    }
    rows_.resize(kept);
  }

  void make_room(size_t more) {
    const size_t wanted = std::bit_ceil(((used_ + more) * 3 / 2) + 1);
    if (wanted <= table_.size()) {
      return;
    }
    for (const Slot& old : std::exchange(table_, std::vector<Slot>(wanted))) {
      if (old.element != no_element) {
        uint64_t place = old.hash;
        while (slot(place).element != no_element) {
          ++place;
        }
        slot(place) = old;
      }
    }
  }

  Slot& slot(uint64_t place) { return table_[place & (table_.size() - 1)]; }

  std::vector<Slot> table_;
  size_t used_ = 0;
  // For the current batch.
  std::vector<uint64_t> hashes_;
  std::vector<uint64_t> places_;
  std::vector<uint32_t> rows_;
  std::vector<uint32_t> twins_;
  std::vector<uint8_t> differs_;
};

template <class Collector>
BoundAggregate bind_collector(const CallSite& call) {
  require_argument_count(call, 1);
  const Type& element = call.arguments[0]->type;
  return {{element}, Type::array(element), Type::array(element), accumulator_factory<Collector>(element)};
}

}  // namespace

void add_collecting_aggregates(FunctionRegistry& registry) {
  registry.add(AggregateFunction{{{"collect_list"},
                                  "collect_list(value)",
                                  "An array of the values that are not NULL, in order of arrival."},
                                 bind_collector<CollectList>});
  registry.add(
      AggregateFunction{{{"collect_set"},
                         "collect_set(value)",
                         "An array of the distinct values that are not NULL, in order of first arrival."},
                        bind_collector<CollectSet>});
}

}  // namespace hq
