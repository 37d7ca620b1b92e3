#include <filesystem>
#include <numeric>
#include <set>

#include "core/text_conversion.hpp"
#include "serde/columnar/flat_parquet/flat_file.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace hq {
namespace {

class FileInMemory : public InputFile {
 public:
  explicit FileInMemory(std::string_view bytes) : bytes_(bytes) {}
  size_t read(uint64_t offset, std::span<char> into) const override {
    return offset < bytes_.size() ? bytes_.copy(into.data(), into.size(), offset) : 0;
  }

 private:
  std::string_view bytes_;
};

/// Leaves out some batches, as a filter does. A few bytes can stand for billions of rows, so it stops early.
void read_batches(ColumnarFile& file, const ColumnarRequest& request) {
  constexpr size_t most_batches = 12;
  file.start(request);
  std::string text;
  for (size_t batch = 0; batch < most_batches && file.next() > 0; ++batch) {
    for (size_t place = batch % 3; place < request.fields.size(); ++place) {
      const Vector values = file.read(place);
      for (size_t row = 0; row < values.size(); ++row) {
        text.clear();
        append_text(text, values, row);
      }
    }
  }
}

}  // namespace

void fuzz_flat_parquet(std::string_view bytes) {
  std::unique_ptr<InputFile> input = std::make_unique<FileInMemory>(bytes);
  const std::unique_ptr<ColumnarFile> file = open_flat_parquet(input, bytes.size());
  if (!file) {
    throw execution_error("the file is left to libparquet");
  }
  ColumnarRequest request{
      .end = bytes.size(), .fields = std::vector<size_t>(file->fields().size()), .batch_rows = 7};
  std::iota(request.fields.begin(), request.fields.end(), 0);
  read_batches(*file, request);
  // Once more, through statistics and Bloom filters.
  for (const size_t field : request.fields) {
    if (const Type& type = file->fields()[field].type; type.is_integral() || type.is(TypeKind::string)) {
      request.tests.push_back(
          {.field = field, .values = {type.is_integral() ? Value(int64_t{3}) : Value("3")}});
    }
  }
  read_batches(*file, request);
}

/// hq's own writer is in the module, and makes only one of the layouts. write_seeds.py made these files.
std::vector<std::string> seeds_flat_parquet() {
  std::set<std::string> seeds;
  for (const auto& entry : std::filesystem::directory_iterator("tests/fuzz/parquet")) {
    if (entry.path().extension() == ".parquet") {
      seeds.insert(read_file(std::filesystem::absolute(entry.path())));
    }
  }
  return {seeds.begin(), seeds.end()};
}

}  // namespace hq
