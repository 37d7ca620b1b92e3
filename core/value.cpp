#include "core/value.hpp"

#include <algorithm>
#include <cmath>

namespace hq {
namespace {

template <class T>
int compare_held(const T& a, const T& b) {
  return a < b ? -1 : b < a ? 1 : 0;
}

int compare_held(double a, double b) {
  if (std::isnan(a) || std::isnan(b)) {
    return compare_held(std::isnan(a), std::isnan(b));
  }
  return compare_held<double>(a, b);
}

int compare_held(const Value::Values& a, const Value::Values& b) {
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (const int order = compare(a[i], b[i])) {
      return order;
    }
  }
  return compare_held(a.size(), b.size());
}

}  // namespace

int compare(const Value& a, const Value& b) {
  if (a.held_.index() != b.held_.index()) {
    return compare_held(a.held_.index(), b.held_.index());
  }
  return std::visit([&b]<class T>(const T& held) { return compare_held(held, std::get<T>(b.held_)); },
                    a.held_);
}

}  // namespace hq
