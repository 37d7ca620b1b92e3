#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/string_heap.hpp"
#include "core/vector.hpp"

// The loop behind `row_kernel`. What does not depend on the function is in `RowLoop`, which is compiled once.
namespace hq::row_loop {

/// One argument, flat or constant.
struct Input {
  const void* values = nullptr;
  const uint8_t* nulls = nullptr;
  /// `row & mask` is the slot.
  size_t mask = 0;
  bool narrow = false;
};

class RowLoop {
 public:
  /// Bit i of `nullable` is set when the function sees argument i's NULLs. Arguments that the call leaves
  /// out, up to `parameters`, are NULL.
  RowLoop(std::span<const Vector> arguments, size_t rows, size_t parameters, uint32_t nullable,
          const Type& result);
  ~RowLoop();

  Input input(size_t index) const;
  /// By row, 1 where the result is NULL already; or no array.
  const uint8_t* skipped() const { return result_.nulls(); }
  /// Empty.
  std::string& scratch() {
    scratch_.clear();
    return scratch_;
  }

  void set_null(size_t row) { result_.set_null(row); }
  void set(size_t row, bool value) { result_.mutable_values<uint8_t>()[row] = value ? 1 : 0; }
  void set(size_t row, int64_t value) { result_.mutable_values<int64_t>()[row] = value; }
  void set(size_t row, int value) { set(row, int64_t{value}); }
  void set(size_t row, Int128 value) { result_.mutable_values<Int128>()[row] = value; }
  void set(size_t row, double value) { result_.mutable_values<double>()[row] = value; }
  void set(size_t row, const std::string& value);
  void set(size_t row, std::string_view value);
  template <class T>
  void set(size_t row, const std::optional<T>& value) {
    value ? set(row, *value) : set_null(row);
  }

  Vector finish();

 private:
  StringRef copy(std::string_view text);

  std::vector<Vector> arguments_;
  Vector result_;
  std::shared_ptr<StringHeap> heap_;
  std::string scratch_;
  bool shares_text_ = false;
};

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
T read(const Input& input, size_t row) {
  const size_t slot = row & input.mask;
  if constexpr (is_optional<T>) {
    return input.nulls != nullptr && input.nulls[slot] != 0 ? T()
                                                            : T(read<typename T::value_type>(input, row));
  } else if constexpr (std::is_same_v<T, std::string_view>) {
    return static_cast<const StringRef*>(input.values)[slot].view();
  } else if constexpr (std::is_same_v<T, bool>) {
    return static_cast<const uint8_t*>(input.values)[slot] != 0;
  } else if constexpr (std::is_same_v<T, Int128>) {
    return input.narrow ? static_cast<const int64_t*>(input.values)[slot]
                        : static_cast<const Int128*>(input.values)[slot];
  } else {
    static_assert(std::is_same_v<T, int64_t> || std::is_same_v<T, double>, "not a parameter type");
    return static_cast<const T*>(input.values)[slot];
  }
}

template <bool Writes, class... Parameters>
struct Shape {
  static constexpr bool strict = (!is_optional<Parameters> && ...);

  template <class Body>
  static Vector run(Body& body, std::span<const Vector> arguments, size_t rows, const Type& result) {
    return run(body, arguments, rows, result, std::index_sequence_for<Parameters...>());
  }

 private:
  template <class Body, size_t... Index>
  static Vector run(Body& body, std::span<const Vector> arguments, size_t rows, const Type& result,
                    std::index_sequence<Index...> /*indices*/) {
    constexpr uint32_t nullable = ((uint32_t{is_optional<Parameters>} << Index) | ... | 0U);
    RowLoop loop(arguments, rows, sizeof...(Parameters), nullable, result);
    [[maybe_unused]] const Input inputs[] = {loop.input(Index)..., {}};
    const uint8_t* skipped = loop.skipped();
    for (size_t row = 0; row < rows; ++row) {
      if (skipped != nullptr && skipped[row] != 0) {
        continue;
      }
      if constexpr (!Writes) {
        loop.set(row, body(read<Parameters>(inputs[Index], row)...));
      } else if constexpr (std::string& out = loop.scratch();
                           std::is_void_v<std::invoke_result_t<Body&, std::string&, Parameters...>>) {
        body(out, read<Parameters>(inputs[Index], row)...);
        loop.set(row, out);
      } else {
        body(out, read<Parameters>(inputs[Index], row)...) ? loop.set(row, out) : loop.set_null(row);
      }
    }
    return loop.finish();
  }
};

template <class Result, class... Parameters>
Shape<false, std::decay_t<Parameters>...> shape_of(Result (*)(Parameters...));
template <class Result, class... Parameters>
Shape<true, std::decay_t<Parameters>...> shape_of(Result (*)(std::string&, Parameters...));
template <class Result, class Lambda, class... Parameters>
auto pointer_of(Result (Lambda::*)(Parameters...)) -> Result (*)(Parameters...);
template <class Result, class Lambda, class... Parameters>
auto pointer_of(Result (Lambda::*)(Parameters...) const) -> Result (*)(Parameters...);
template <class Lambda>
auto shape_of(const Lambda&) -> decltype(shape_of(pointer_of(&Lambda::operator())));

template <class Body>
using ShapeOf = decltype(shape_of(std::declval<Body>()));

}  // namespace hq::row_loop
