#include "parser/actions/context.hpp"

#include <utility>

namespace hq::syntax {

Link::Link(Link& ring) : previous_(&ring), next_(ring.next_) {
  previous_->next_ = this;
  next_->previous_ = this;
}

Link::~Link() {
  previous_->next_ = next_;
  next_->previous_ = previous_;
}

void Link::clear() {
  for (Link* link = next_; link != this;) {
    delete std::exchange(link, link->next_);
  }
}

int height_over(int child_height, SourceRange range) {
  // A little over the 1,000 that users are told, for the statement round what they nested.
  constexpr int max_height = 1010;
  if (child_height >= max_height) {
    throw nested_too_deeply(range);
  }
  return child_height + 1;
}

Error nested_too_deeply(SourceRange range) {
  return parse_error(
      "The statement is nested more than 1000 levels deep. Each join, and each operator but AND, OR and ||, "
      "counts as a level",
      range);
}

}  // namespace hq::syntax
