#include "tools/net/shell_protocol.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "hq/engine.hpp"

namespace hq::wire {
namespace {

constexpr unsigned char more_digits = 0x80;
constexpr int bits_a_digit = 7;

std::string identity_of(const char* path) {
  struct stat status{};
  stat(path, &status);
  return fmt::format("{}:{}", status.st_dev, status.st_ino);
}

void place(Problem& problem, Position position) {
  problem.__isset.position = position.has_value();
  problem.position.offset = position.value_or(SourceRange()).offset;
  problem.position.length = position.value_or(SourceRange()).length;
}

Position position_of(const Problem& problem) {
  if (!problem.__isset.position) {
    return std::nullopt;
  }
  return SourceRange{static_cast<uint32_t>(problem.position.offset),
                     static_cast<uint32_t>(problem.position.length)};
}

[[noreturn]] void refuse_cells() {
  throw Error(ErrorKind::execution, "The server sent malformed rows");
}

size_t take_size(std::string_view& bytes) {
  size_t size = 0;
  for (int shift = 0; !bytes.empty() && shift < 64; shift += bits_a_digit) {
    const unsigned char digit = bytes.front();
    bytes.remove_prefix(1);
    size |= static_cast<size_t>(digit & ~more_digits) << shift;
    if (digit < more_digits) {
      return size;
    }
  }
  refuse_cells();
}

}  // namespace

std::map<std::string, std::string> process_traits(const std::string& warehouse) {
  rlimit file_size{};
  getrlimit(RLIMIT_FSIZE, &file_size);
  std::map<std::string, std::string> traits = {
      {"version", std::string(version())},
      {"warehouse", warehouse},
      {"root", identity_of("/")},
      {"mounts", identity_of("/proc/self/ns/mnt")},
      {"file size limit", std::to_string(file_size.rlim_cur)},
  };
  for (const char* name : {"TZ", "TZDIR", "JAVA_HOME", "HIVE_HOME", "HADOOP_HOME", "HIVE_AUX_JARS_PATH"}) {
    const char* value = std::getenv(name);
    traits[name] = value == nullptr ? "" : std::string("=") + value;
  }
  // The only way to read the umask without setting it, which other threads would feel.
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    const std::string name = line.substr(0, line.find(':'));
    if (name == "Umask" || name == "Uid" || name == "Gid" || name == "Groups") {
      traits[name] = line;
    }
  }
  return traits;
}

Problem problem_of(const Error& error) {
  Problem problem;
  problem.kind = static_cast<int32_t>(error.kind());
  problem.number = error.number();
  problem.message = error.message();
  place(problem, error.position());
  return problem;
}

Error error_of(const Problem& problem) {
  const bool is_known = problem.kind >= 0 && problem.kind <= static_cast<int32_t>(ErrorKind::denied);
  return {is_known ? static_cast<ErrorKind>(problem.kind) : ErrorKind::execution,
          static_cast<ErrorCode>(problem.number), problem.message, position_of(problem)};
}

std::vector<Problem> problems_of(std::span<const StatementWarning> warnings) {
  std::vector<Problem> problems;
  for (const StatementWarning& warning : warnings) {
    problems.emplace_back().message = warning.text;
    place(problems.back(), warning.position);
  }
  return problems;
}

std::vector<StatementWarning> warnings_of(std::span<const Problem> problems) {
  std::vector<StatementWarning> warnings;
  for (const Problem& problem : problems) {
    warnings.push_back({problem.message, position_of(problem)});
  }
  return warnings;
}

Progress progress_of(const ProgressReport& report) {
  Progress progress;
  progress.stages = static_cast<int32_t>(report.stages);
  progress.finished_stages = static_cast<int32_t>(report.finished_stages);
  progress.splits = static_cast<int64_t>(report.splits);
  progress.finished_splits = static_cast<int64_t>(report.finished_splits);
  return progress;
}

ProgressReport report_of(const Progress& progress) {
  return {.stages = static_cast<uint32_t>(progress.stages),
          .finished_stages = static_cast<uint32_t>(progress.finished_stages),
          .splits = static_cast<uint64_t>(progress.splits),
          .finished_splits = static_cast<uint64_t>(progress.finished_splits)};
}

void append_cell(std::string& bytes, CellText cell) {
  size_t size = cell ? cell->size() + 1 : 0;
  for (; size >= more_digits; size >>= bits_a_digit) {
    bytes += static_cast<char>(size | more_digits);
  }
  bytes += static_cast<char>(size);
  bytes += cell.value_or("");
}

std::vector<CellText> split_cells(std::string_view bytes, size_t count) {
  std::vector<CellText> cells;
  cells.reserve(std::min(count, bytes.size()));
  while (!bytes.empty()) {
    const size_t size = take_size(bytes);
    if (size > bytes.size() + 1) {
      refuse_cells();
    }
    cells.push_back(size == 0 ? CellText() : bytes.substr(0, size - 1));
    bytes.remove_prefix(cells.back().value_or("").size());
  }
  if (cells.size() != count) {
    refuse_cells();
  }
  return cells;
}

}  // namespace hq::wire
