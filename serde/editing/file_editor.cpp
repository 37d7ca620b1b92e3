#include "serde/editing/file_editor.hpp"

#include <fmt/core.h>

namespace hq {

Error unsafe_edit_error(const EditRequest& request, std::string_view reason) {
  return execution_error(
      fmt::format("Cannot change rows of {} in {}: {}", request.format.subject, request.file.path, reason));
}

Error missing_row_error(const EditRequest& request) {
  return execution_error(fmt::format("{} changed while this statement ran", request.file.path));
}

}  // namespace hq
