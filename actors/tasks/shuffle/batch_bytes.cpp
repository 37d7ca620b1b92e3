#include "actors/tasks/shuffle/batch_bytes.hpp"

#include <cstring>

namespace hq {
namespace {

struct VectorHeader {
  uint32_t rows;
  Storage storage;
  bool has_nulls;
};

void put(std::string& out, const void* bytes, size_t size) {
  out.append(static_cast<const char*>(bytes), size);
}

void put_vector(std::string& out, const Vector& vector) {
  const VectorHeader header{static_cast<uint32_t>(vector.size()), vector.storage(),
                            vector.nulls() != nullptr};
  put(out, &header, sizeof header);
  for (const Vector& child : vector.children()) {
    put_vector(out, child);
  }
  put(out, vector.values<char>(), header.rows * slot_width(header.storage));
  put(out, vector.nulls(), header.has_nulls ? header.rows : 0);
  for (size_t row = 0; header.storage == Storage::string && row < header.rows; ++row) {
    if (const StringRef& text = vector.values<StringRef>()[row]; !text.is_inline()) {
      out += text.view();
    }
  }
}

class VectorReader {
 public:
  explicit VectorReader(const std::shared_ptr<const std::string>& bytes)
      : bytes_(bytes), next_(bytes->data()) {}

  void get(void* into, size_t size) {
    if (size > 0) {
      std::memcpy(into, next_, size);
      next_ += size;
    }
  }

  Vector get_vector(const Type& type) {
    VectorHeader header{};
    get(&header, sizeof header);
    std::vector<Vector> children;
    for (const Field& field : type.fields()) {
      children.push_back(get_vector(field.type));
    }
    Vector vector = header.storage == Storage::record ? Vector::record(type, header.rows, std::move(children))
                    : header.storage == Storage::list ? Vector::list(type, header.rows, children[0])
                                                      : Vector::allocate(type, header.storage, header.rows);
    get(vector.mutable_values<char>(), header.rows * slot_width(header.storage));
    if (header.has_nulls) {
      get(vector.mutable_nulls(), header.rows);
    }
    if (header.storage == Storage::string) {
      point_to_text(vector);
    }
    return vector;
  }

 private:
  void point_to_text(Vector& strings) {
    for (StringRef& text : std::span(strings.mutable_values<StringRef>(), strings.size())) {
      if (!text.is_inline()) {
        text = {next_, text.size()};
        next_ += text.size();
      }
    }
    strings.keep_alive(bytes_);
  }

  const std::shared_ptr<const std::string>& bytes_;
  const char* next_;
};

}  // namespace

std::string batch_to_bytes(const Batch& batch) {
  std::string out;
  put(out, &batch.rows, sizeof batch.rows);
  for (const Vector& column : batch.columns) {
    put_vector(out, column);
  }
  return out;
}

Batch batch_from_bytes(std::span<const Type> types, const std::shared_ptr<const std::string>& bytes) {
  VectorReader reader(bytes);
  Batch batch;
  reader.get(&batch.rows, sizeof batch.rows);
  for (const Type& type : types) {
    batch.columns.push_back(reader.get_vector(type));
  }
  return batch;
}

}  // namespace hq
