#include "parser/parser.hpp"

#include <filesystem>
#include <set>

#include "parser/ast_printer.hpp"
#include "parser/include/hq/script.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace hq {

void fuzz_parser(std::string_view bytes) {
  try {
    print_ast(*parse_statement(bytes));
  } catch (const Error& error) {
    if (const Position place = error.position();
        place && size_t{place->offset} + place->length > bytes.size()) {
      throw internal_error("an error lies outside the text: " + error.message());
    }
    throw;
  }
}

/// The valid statements of the script tests.
std::vector<std::string> seeds_parser() {
  constexpr size_t longest_seed = 500;
  std::set<std::string> seeds;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("tests/scripts")) {
    if (entry.path().extension() != ".hql") {
      continue;
    }
    for (const ScriptStatement& statement :
         split_script(read_file(std::filesystem::absolute(entry.path())))) {
      try {
        if (statement.text.size() <= longest_seed && parse_statement(statement.text)) {
          seeds.insert(statement.text);
        }
      } catch (const Error&) {
        // A command, or the test of a refusal.
      }
    }
  }
  return {seeds.begin(), seeds.end()};
}

}  // namespace hq
