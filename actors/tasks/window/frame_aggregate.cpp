#include <algorithm>
#include <utility>

#include "actors/tasks/window/frames.hpp"
#include "actors/tasks/window/window_kernel.hpp"
#include "core/functions/registry.hpp"
#include "core/sort_key.hpp"
#include "core/vector_builder.hpp"

// Any aggregate over any frames. Each different frame is a group of an ordinary accumulator. Narrow frames
// get their rows one by one; wide ones get partial results for most of them. Either way rows arrive in order.
namespace hq {
namespace {

// How many rows a partial result stands for at least. Fewer would cost more in making partial results, and
// more in the rows that are left over at the ends of each frame.
constexpr uint32_t block_rows = 16;
// How many rows or frames an accumulator gets at once.
constexpr size_t step_size = 2048;

/// By row, one more than the nearest earlier row with the same arguments; or 0.
std::vector<uint32_t> after_earlier_twins(std::span<const Vector> arguments, size_t rows) {
  const EncodedKeys keys(arguments, std::vector<SortOrder>(arguments.size()), rows);
  const Selection sorted = keys.sorted_rows();
  std::vector<uint32_t> after_twin(rows);
  for (size_t i = 1; i < rows; ++i) {
    if (keys[sorted[i]] == keys[sorted[i - 1]]) {
      after_twin[sorted[i]] = sorted[i - 1] + 1;
    }
  }
  return after_twin;
}

std::vector<Vector> select_arguments(std::span<const Vector> arguments, const Selection& rows) {
  std::vector<Vector> chosen;
  for (const Vector& argument : arguments) {
    chosen.push_back(argument.select(rows));
  }
  return chosen;
}

class FrameAggregate {
 public:
  FrameAggregate(const BoundAggregate& function, std::span<const Vector> arguments, size_t rows,
                 const StatementContext& context)
      : function_(function), arguments_(arguments.begin(), arguments.end()), rows_(rows), context_(context) {}

  /// For DISTINCT in any frames. Every frame then gets its rows one by one.
  void skip_twins() { after_twin_ = after_earlier_twins(arguments_, rows_); }

  /// For DISTINCT in frames that start with their partition: drops the rows that repeat an earlier one.
  void drop_twins(const Partitions& partitions, std::span<RowRange> frames) {
    const std::vector<uint32_t> after_twin = after_earlier_twins(arguments_, rows_);
    std::vector<uint32_t> kept;
    std::vector<uint32_t> kept_before(rows_ + 1);
    for (const RowRange partition : partitions.ranges) {
      for (uint32_t row = partition.begin; row < partition.end; ++row) {
        if (after_twin[row] <= partition.begin) {
          kept.push_back(row);
        }
        kept_before[row + 1] = static_cast<uint32_t>(kept.size());
      }
    }
    for (RowRange& frame : frames) {
      frame = {kept_before[frame.begin], kept_before[frame.end]};
    }
    arguments_ = select_arguments(arguments_, Selection::of(kept));
    rows_ = kept.size();
  }

  /// One result a frame. `running` says that frames which overlap have the same start, and only grow.
  Vector compute(std::span<const RowRange> frames, bool running) {
    size_t total = 0;
    for (const RowRange frame : frames) {
      total += frame.size();
    }
    const bool narrow = function_.make_whole_accumulator || !after_twin_.empty() ||
                        total <= rows_ * (running ? block_rows / 2 : 2 * block_rows);
    if (!narrow && !running) {
      build_tree();
    }
    VectorBuilder results(function_.result, frames.size());
    for (size_t done = 0; done < frames.size(); done += step_size) {
      const std::span<const RowRange> some = frames.subspan(done, std::min(step_size, frames.size() - done));
      const std::unique_ptr<Accumulator> states = make_states(some.size());
      if (narrow) {
        feed(*states, some);
      } else if (running) {
        feed_running(*states, some);
      } else {
        feed_from_tree(*states, some, 0);
      }
      results.append(states->finish(0, some.size()));
    }
    return results.finish();
  }

 private:
  std::unique_ptr<Accumulator> make_states(size_t groups) const {
    std::unique_ptr<Accumulator> states =
        function_.make_whole_accumulator ? function_.make_whole_accumulator() : function_.make_accumulator();
    states->resize(groups);
    return states;
  }

  /// Gives group i the rows of `ranges[i]`: rows of the arguments, or else of `partials`.
  void feed(Accumulator& states, std::span<const RowRange> ranges, const Vector* partials = nullptr) {
    size_t count = 0;
    const auto flush = [&] {
      context_.throw_if_cancelled();
      const Selection rows = Selection::of(std::span(fed_rows_).first(count));
      const std::span<const uint32_t> groups = std::span(fed_groups_).first(std::exchange(count, 0));
      partials != nullptr ? states.merge(partials->select(rows), groups)
                          : states.update(select_arguments(arguments_, rows), groups);
    };
    const uint32_t* after_twin = after_twin_.empty() ? nullptr : after_twin_.data();
    for (uint32_t group = 0; group < ranges.size(); ++group) {
      const RowRange range = ranges[group];
      for (uint32_t row = range.begin; row < range.end; ++row) {
        fed_rows_[count] = row;
        fed_groups_[count] = group;
        count += after_twin == nullptr || after_twin[row] <= range.begin ? 1 : 0;
        if (count == step_size) {
          flush();
        }
      }
    }
    if (count > 0) {
      flush();
    }
  }

  /// Each frame starts from a snapshot of one state that runs through the partition, so that doubles add up
  /// in the same order as row by row.
  void feed_running(Accumulator& states, std::span<const RowRange> frames) {
    VectorBuilder snapshots(function_.partial);
    std::vector<RowRange> snapshot_of;
    std::vector<RowRange> rests;
    for (const RowRange frame : frames) {
      if (frame.begin != run_.begin || frame.end < run_.end) {
        run_ = {frame.begin, frame.begin};
      }
      const bool advances = frame.end - run_.end >= block_rows;
      if (advances) {
        advance_run(frame.end);
      }
      if (advances || (!run_.empty() && snapshots.size() == 0)) {
        snapshots.append(run_state_->partial(0, 1));
      }
      const auto taken = static_cast<uint32_t>(snapshots.size());
      snapshot_of.push_back({run_.empty() ? taken : taken - 1, taken});
      rests.push_back({run_.end, frame.end});
    }
    const Vector partials = snapshots.finish();
    feed(states, snapshot_of, &partials);
    feed(states, rests);
  }

  void advance_run(uint32_t end) {
    if (run_.empty()) {
      run_state_ = make_states(1);
    }
    const RowRange more{run_.end, end};
    feed(*run_state_, {&more, 1});
    run_.end = end;
  }

  const Vector* tree_level(size_t level) const { return level == 0 ? nullptr : &tree_[level - 1]; }

  void build_tree() {
    for (size_t nodes = rows_ / block_rows; nodes > 0; nodes /= block_rows) {
      std::vector<RowRange> blocks;
      for (uint32_t node = 0; node < nodes; ++node) {
        blocks.push_back({node * block_rows, (node + 1) * block_rows});
      }
      const std::unique_ptr<Accumulator> states = make_states(nodes);
      feed(*states, blocks, tree_level(tree_.size()));
      tree_.push_back(states->partial(0, nodes));
    }
  }

  /// The whole blocks in each range come from the level above.
  void feed_from_tree(Accumulator& states, std::span<const RowRange> ranges, size_t level) {
    std::vector<RowRange> heads(ranges.begin(), ranges.end());
    std::vector<RowRange> blocks(ranges.size());
    std::vector<RowRange> tails(ranges.size());
    bool has_blocks = false;
    for (size_t i = 0; i < ranges.size(); ++i) {
      const RowRange whole{(ranges[i].begin + block_rows - 1) / block_rows, ranges[i].end / block_rows};
      if (whole.begin < whole.end) {
        heads[i].end = whole.begin * block_rows;
        blocks[i] = whole;
        tails[i] = {whole.end * block_rows, ranges[i].end};
        has_blocks = true;
      }
    }
    feed(states, heads, tree_level(level));
    if (has_blocks) {
      feed_from_tree(states, blocks, level + 1);
      feed(states, tails, tree_level(level));
    }
  }

  const BoundAggregate& function_;
  std::vector<Vector> arguments_;
  size_t rows_;
  const StatementContext& context_;
  /// Empty unless twins are skipped.
  std::vector<uint32_t> after_twin_;
  /// Partial results: of blocks of rows, then of blocks of those blocks, and so on.
  std::vector<Vector> tree_;
  /// The rows that `run_state_` has seen.
  RowRange run_;
  std::unique_ptr<Accumulator> run_state_;
  std::vector<uint32_t> fed_rows_ = std::vector<uint32_t>(step_size);
  std::vector<uint32_t> fed_groups_ = std::vector<uint32_t>(step_size);
};

/// Leaves one of each run of equal frames, and says which of them each row has.
Selection merge_equal_frames(std::vector<RowRange>& frames) {
  Selection frame_of(frames.size());
  size_t kept = 0;
  for (size_t row = 0; row < frames.size(); ++row) {
    if (kept == 0 || frames[kept - 1] != frames[row]) {
      frames[kept++] = frames[row];
    }
    frame_of.data()[row] = static_cast<uint32_t>(kept - 1);
  }
  frames.resize(kept);
  return frame_of;
}

}  // namespace

WindowKernel aggregate_kernel(const Window& window, const WindowCall& call, const StatementContext& context) {
  const AggregateFunction* function = builtin_functions().aggregate(call.function);
  if (function == nullptr) {
    return nullptr;
  }
  return [&window, &call, &context, bound = function->bind({call.function, call.arguments, context})](
             const Partitions& partitions, std::span<const Vector> arguments) {
    const bool running = call.start.kind == FrameBound::Kind::unbounded_preceding;
    std::vector<RowRange> frames = find_frames(window, call, partitions);
    FrameAggregate aggregate(bound, arguments, partitions.rows, context);
    if (call.distinct) {
      running ? aggregate.drop_twins(partitions, frames) : aggregate.skip_twins();
    }
    const Selection frame_of = merge_equal_frames(frames);
    const Vector results = aggregate.compute(frames, running);
    return frames.size() == partitions.rows ? results : results.select(frame_of);
  };
}

}  // namespace hq
