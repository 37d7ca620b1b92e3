#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace hq {

struct Warning {
  /// Warnings with one key are merged: their counts add up, and the one of lowest rank gives the text.
  /// Without a key, the text is the key.
  std::string key;
  /// `{count}` in it stands for the merged count.
  std::string text;
  uint64_t count = 1;
  /// Makes "the first" independent of which task met its case first.
  uint64_t rank = 0;
  Position position;
};

/// What one statement warns of. Thread-safe.
class Warnings {
 public:
  Warnings();
  ~Warnings();

  void add(Warning warning);
  /// Whether a warning of this key and rank would give the text: for texts that are costly to make.
  bool would_lead(const std::string& key, uint64_t rank) const;
  /// In the order of first arrival, with `{count}` filled in.
  std::vector<Warning> merged() const;
  /// Likewise, but with `{count}` as it was, for another `Warnings` to add.
  std::vector<Warning> unfilled() const;
  /// Throws the first warning, if there is one, as an error: what `hq.strict.data` asks for.
  void raise() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hq
