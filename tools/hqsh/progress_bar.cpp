#include "tools/hqsh/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "tools/hqsh/console.hpp"

namespace hq {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";
constexpr size_t bar_width = 30;

}  // namespace

ProgressBar::~ProgressBar() {
  if (drawn_) {
    print_message(wipe_line);
  }
}

/// Each stage has an equal part of the bar, and those that run fill theirs as their splits are read.
double ProgressBar::share_done(const ProgressReport& progress) {
  const uint64_t open_splits = progress.splits - std::min(progress.splits, progress.finished_splits);
  if (progress.finished_stages != finished_stages_) {
    finished_stages_ = progress.finished_stages;
    most_open_splits_ = 0;
  }
  most_open_splits_ = std::max(most_open_splits_, open_splits);
  const double running =
      static_cast<double>(most_open_splits_ - open_splits) / static_cast<double>(most_open_splits_ + 1);
  return std::min(1.0, (finished_stages_ + running) / std::max<double>(1, progress.stages));
}

void ProgressBar::draw(const ProgressReport& progress, double seconds) {
  share_ = std::max(share_, share_done(progress));
  const std::string bar(static_cast<size_t>(share_ * bar_width), '=');
  print_message(fmt::format("{}[{:<{}}] {:3.0f}%  {}/{} stages  {:.1f} s", wipe_line, bar, bar_width,
                            100 * share_, progress.finished_stages, progress.stages, seconds));
  drawn_ = true;
}

}  // namespace hq
