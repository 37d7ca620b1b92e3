#include "actors/tasks/sink/sink_file.hpp"

#include <utility>

namespace hq {

void SinkFile::finish(const StatementContext& context) {
  for (RowBlock& block : waiting_) {
    context.throw_if_cancelled();
    writer_->write(std::exchange(block, {}).load());
  }
  writer_->finish();
}

}  // namespace hq
