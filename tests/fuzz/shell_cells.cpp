#include "core/error.hpp"
#include "tests/fuzz/fuzz_target.hpp"
#include "tools/net/shell_protocol.hpp"

namespace hq {

/// The rows that hqd sends to hqsh.
void fuzz_shell_cells(std::string_view bytes) {
  std::string again;
  for (const wire::CellText& cell : wire::split_cells(bytes, 3)) {
    wire::append_cell(again, cell);
  }
  if (again.size() > bytes.size()) {
    throw internal_error("Cells are longer than the bytes that they came from");
  }
}

std::vector<std::string> seeds_shell_cells() {
  std::string bytes;
  wire::append_cell(bytes, "");
  wire::append_cell(bytes, std::nullopt);
  wire::append_cell(bytes, std::string(300, 'x'));
  return {bytes};
}

}  // namespace hq
