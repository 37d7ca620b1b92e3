#include "actors/compiler/physical/stages.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>

namespace hq {
namespace {

using Kind = ExchangePlan::Kind;

/// Collects works. Only a multi-insert has nodes below several sinks.
class WorkFinder {
 public:
  void add(const PhysicalPtr& sink) {
    Work work;
    std::set<size_t> touched;
    collect(sink, work, touched);
    Work merged;
    for (const size_t other : touched) {
      std::vector<PhysicalPtr> nodes = std::exchange(works_[other].nodes, {});
      merged.nodes.insert(merged.nodes.end(), nodes.begin(), nodes.end());
    }
    merged.nodes.insert(merged.nodes.end(), work.nodes.begin(), work.nodes.end());
    for (const PhysicalPtr& node : merged.nodes) {
      owners_[node.get()] = works_.size();
    }
    works_.push_back(std::move(merged));
  }

  std::vector<Work> finish() {
    std::erase_if(works_, [](const Work& work) { return work.nodes.empty(); });
    return std::move(works_);
  }

 private:
  void collect(const PhysicalPtr& node, Work& work, std::set<size_t>& touched) {
    if (const auto owner = owners_.find(node.get()); owner != owners_.end()) {
      touched.insert(owner->second);
      return;
    }
    for (const PhysicalPtr& input : node->inputs) {
      collect(input, work, touched);
    }
    work.nodes.push_back(node);
  }

  std::vector<Work> works_;
  std::unordered_map<const PhysicalNode*, size_t> owners_;
};

/// A work's links to others.
struct Links {
  std::set<ExchangeId> reads;
  std::vector<ExchangeId> writes;
  size_t file_sinks = 0;
  bool reduces = false;
};

Links links_of(const Work& work, const std::vector<ExchangePlan>& exchanges) {
  Links links{work.exchanges_read(), work.exchanges_written()};
  links.file_sinks =
      std::ranges::count_if(work.nodes, [](const PhysicalPtr& node) { return node->as<FileSink>(); });
  links.reduces =
      std::ranges::any_of(links.reads, [&](ExchangeId id) { return exchanges[id].kind == Kind::shuffle; });
  return links;
}

class StageCutter {
 public:
  StageCutter(std::vector<Work> works, const std::vector<ExchangePlan>& exchanges)
      : works_(std::move(works)),
        exchanges_(exchanges),
        writers_(exchanges.size()),
        stage_of_work_(works_.size()),
        conditional_stages_(exchanges.size()) {
    for (const Work& work : works_) {
      links_.push_back(links_of(work, exchanges));
      for (const ExchangeId exchange : links_.back().writes) {
        writers_[exchange].push_back(links_.size() - 1);
      }
    }
  }

  std::vector<Stage> run() {
    for (size_t work = 0; work < works_.size(); ++work) {
      if (!only_feeds_a_reducer(work)) {
        stage_of(work);
      }
    }
    return std::move(stages_);
  }

 private:
  /// The kind of the exchange that is all that a map work writes.
  std::optional<Kind> only_output(size_t work) const {
    const Links& links = links_[work];
    const bool only = !links.reduces && links.writes.size() == 1 && links.file_sinks == 0;
    return only ? std::optional(exchanges_[links.writes[0]].kind) : std::nullopt;
  }

  bool only_feeds_a_reducer(size_t work) const { return only_output(work) == Kind::shuffle; }

  size_t stage_of(size_t work) {
    if (stage_of_work_[work]) {
      return *stage_of_work_[work];
    }
    const bool local = only_output(work) == Kind::hash_table || only_output(work) == Kind::conditional;
    Stage stage{.kind = local ? StageKind::local_work : StageKind::map_reduce};
    std::set<size_t> dependencies;
    add_work(work, stage, dependencies);
    stage.dependencies.assign(dependencies.begin(), dependencies.end());
    for (const ExchangeId exchange : links_[work].writes) {
      if (exchanges_[exchange].kind == Kind::hash_table) {
        stage.hash_tables.push_back(exchange);
      }
    }
    stage_of_work_[work] = add(std::move(stage));
    return *stage_of_work_[work];
  }

  void add_work(size_t work, Stage& stage, std::set<size_t>& dependencies) {
    for (const ExchangeId exchange : links_[work].reads) {
      for (const size_t writer : writers_[exchange]) {
        if (only_feeds_a_reducer(writer)) {
          add_work(writer, stage, dependencies);
        } else if (exchanges_[exchange].kind == Kind::conditional) {
          dependencies.insert(conditional_stage(exchange, writer));
        } else {
          dependencies.insert(stage_of(writer));
        }
      }
    }
    (links_[work].reduces ? stage.reduce : stage.map).push_back(std::move(works_[work]));
  }

  size_t conditional_stage(ExchangeId exchange, size_t writer) {
    std::optional<size_t>& stage = conditional_stages_[exchange];
    if (!stage) {
      stage = add(
          {.kind = StageKind::conditional, .dependencies = {stage_of(writer)}, .hash_tables = {exchange}});
    }
    return *stage;
  }

  size_t add(Stage stage) {
    stages_.push_back(std::move(stage));
    return stages_.size() - 1;
  }

  std::vector<Work> works_;
  const std::vector<ExchangePlan>& exchanges_;
  std::vector<Links> links_;
  std::vector<std::vector<size_t>> writers_;
  std::vector<std::optional<size_t>> stage_of_work_;
  std::vector<std::optional<size_t>> conditional_stages_;
  std::vector<Stage> stages_;
};

}  // namespace

std::vector<Work> works_of(std::span<const PhysicalPtr> sinks) {
  WorkFinder finder;
  for (const PhysicalPtr& sink : sinks) {
    finder.add(sink);
  }
  return finder.finish();
}

std::vector<Stage> cut_into_stages(std::span<const PhysicalPtr> sinks,
                                   const std::vector<ExchangePlan>& exchanges) {
  return StageCutter(works_of(sinks), exchanges).run();
}

}  // namespace hq
