#include "core/functions/row_loop.hpp"

#include <functional>

#include "core/functions/kernel_results.hpp"

namespace hq::row_loop {
namespace {

bool lies_within(std::string_view part, std::string_view whole) {
  const std::less_equal<const char*> not_after;
  return not_after(whole.data(), part.data()) &&
         not_after(part.data() + part.size(), whole.data() + whole.size());
}

}  // namespace

RowLoop::RowLoop(std::span<const Vector> arguments, size_t rows, size_t parameters, uint32_t nullable,
                 const Type& result)
    : result_(
          Vector::allocate(result, result.is(TypeKind::decimal) ? Storage::int128 : result.storage(), rows)) {
  arguments_.reserve(parameters);
  for (size_t i = 0; i < parameters; ++i) {
    arguments_.push_back(i < arguments.size() ? flat_or_constant(arguments[i])
                                              : null_vector(TypeKind::null, rows));
    if ((nullable >> i & 1U) == 0) {
      inherit_nulls(result_, arguments_.back());
    }
  }
}

RowLoop::~RowLoop() = default;

Input RowLoop::input(size_t index) const {
  const Vector& argument = arguments_[index];
  return {.values = argument.values<void>(),
          .nulls = argument.nulls(),
          .mask = argument.is_constant() ? 0 : SIZE_MAX,
          .narrow = argument.storage() == Storage::int64};
}

StringRef RowLoop::copy(std::string_view text) {
  if (text.size() <= StringRef::inline_size) {
    return StringRef(text);
  }
  if (!heap_) {
    heap_ = std::make_shared<StringHeap>();
    result_.keep_alive(heap_);
  }
  return heap_->add(text);
}

void RowLoop::set(size_t row, const std::string& value) {
  result_.mutable_values<StringRef>()[row] = copy(value);
}

void RowLoop::set(size_t row, std::string_view value) {
  StringRef& out = result_.mutable_values<StringRef>()[row];
  if (value.size() > StringRef::inline_size) {
    for (const Vector& argument : arguments_) {
      if (argument.storage() == Storage::string && lies_within(value, argument.at<StringRef>(row).view())) {
        shares_text_ = true;
        out = StringRef(value);
        return;
      }
    }
  }
  out = copy(value);
}

Vector RowLoop::finish() {
  for (const Vector& argument : arguments_) {
    if (shares_text_ && argument.storage() == Storage::string) {
      result_.keep_text_of(argument);
    }
  }
  return fit_to_type(std::move(result_));
}

}  // namespace hq::row_loop
