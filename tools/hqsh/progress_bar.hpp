#pragma once

#include "hq/statement.hpp"

namespace hq {

/// One line on the terminal that is drawn over itself, and wiped on destruction.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void draw(const ProgressReport& progress, double seconds);

 private:
  double share_done(const ProgressReport& progress);

  bool drawn_ = false;
  uint32_t finished_stages_ = 0;
  /// Since a stage last finished.
  uint64_t most_open_splits_ = 0;
  /// The bar never goes back, although totals grow.
  double share_ = 0;
};

}  // namespace hq
