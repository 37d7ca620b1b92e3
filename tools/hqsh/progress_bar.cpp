#include "tools/hqsh/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "tools/hqsh/console.hpp"

namespace hq {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";
constexpr size_t bar_width = 30;

/// Scans take most of a job's time, and are all that is counted finely.
double share_done(const ProgressReport& progress) {
  constexpr double weight_of_scans = 0.8;
  const double stages = progress.finished_stages / std::max<double>(1, progress.stages);
  if (progress.splits == 0) {
    return stages;
  }
  const double scans = static_cast<double>(progress.finished_splits) / static_cast<double>(progress.splits);
  return std::min(1.0, weight_of_scans * scans + (1 - weight_of_scans) * stages);
}

}  // namespace

ProgressBar::~ProgressBar() {
  if (drawn_) {
    print_message(wipe_line);
  }
}

void ProgressBar::draw(const ProgressReport& progress, double seconds) {
  share_ = std::max(share_, share_done(progress));
  const std::string bar(static_cast<size_t>(share_ * bar_width), '=');
  print_message(fmt::format("{}[{:<{}}] {:3.0f}%  {}/{} stages  {:.1f} s", wipe_line, bar, bar_width,
                            100 * share_, progress.finished_stages, progress.stages, seconds));
  drawn_ = true;
}

}  // namespace hq
