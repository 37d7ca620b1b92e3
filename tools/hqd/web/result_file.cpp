#include "tools/hqd/web/result_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace hq::server::web {
namespace {

std::system_error file_failure(const std::string& what) {
  return {errno, std::generic_category(), what};
}

std::FILE* open_nameless(const std::string& folder) {
  std::string path = folder + "/hq-result-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) {
    throw file_failure("Cannot keep the rows in " + folder);
  }
  unlink(path.c_str());
  return fdopen(descriptor, "w");
}

/// An empty string is quoted, since an empty field is NULL.
void append_field(std::string& csv, std::string_view text) {
  if (!text.empty() && text.find_first_of(",\"\r\n") == std::string_view::npos) {
    csv += text;
    return;
  }
  csv += '"';
  for (const char c : text) {
    csv.append(c == '"' ? 2 : 1, c);
  }
  csv += '"';
}

void append_row(std::string& csv, const RowBatch& batch, size_t row) {
  for (size_t column = 0; column < batch.columns(); ++column) {
    if (const Cell cell = batch.at(row, column); !cell.is_null()) {
      append_field(csv, cell.text());
    }
    csv += ',';
  }
  csv.back() = '\n';
}

}  // namespace

ResultFile::ResultFile(const std::string& folder, std::vector<Field> fields)
    : fields_(std::move(fields)), file_(open_nameless(folder), std::fclose) {
  std::string names;
  for (const Field& field : fields_) {
    append_field(names, field.name);
    names += ',';
  }
  names.back() = '\n';
  write(names);
  size_ = names.size();
}

bool ResultFile::append(const RowBatch& batch) {
  std::string csv;
  std::vector<uint64_t> starts;
  size_t row = 0;
  for (; row < batch.rows() && size_ + csv.size() < most_bytes; ++row) {
    if ((rows_ + row) % page_rows == 0) {
      starts.push_back(size_ + csv.size());
    }
    append_row(csv, batch, row);
  }
  write(csv);
  const std::scoped_lock lock(mutex_);
  page_starts_.insert(page_starts_.end(), starts.begin(), starts.end());
  size_ += csv.size();
  rows_ += row;
  return row == batch.rows();
}

void ResultFile::write(const std::string& text) const {
  if (!file_ || std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
      std::fflush(file_.get()) != 0) {
    throw file_failure("Cannot keep the rows");
  }
}

uint64_t ResultFile::rows() const {
  const std::scoped_lock lock(mutex_);
  return rows_;
}

ResultFile::Range ResultFile::whole() const {
  const std::scoped_lock lock(mutex_);
  return {0, size_};
}

ResultFile::Range ResultFile::page(uint64_t number) const {
  const std::scoped_lock lock(mutex_);
  if (number >= page_starts_.size()) {
    return {};
  }
  return {page_starts_[number], number + 1 < page_starts_.size() ? page_starts_[number + 1] : size_};
}

std::string ResultFile::read(Range range) const {
  std::string bytes(range.end - range.start, '\0');
  if (pread(fileno(file_.get()), bytes.data(), bytes.size(), static_cast<off_t>(range.start)) !=
      std::ssize(bytes)) {
    throw file_failure("Cannot read the rows");
  }
  return bytes;
}

}  // namespace hq::server::web
