// Many sessions on one engine: are the answers right, is a short query quick, and is memory flat?
#include <fmt/core.h>

#include <cstdlib>
#include <cxxopts.hpp>
#include <filesystem>
#include <stdexcept>

#include "tools/concurrency/parts.hpp"
#include "tools/concurrency/workload.hpp"

namespace hq::concurrency {
namespace {

cxxopts::Options benchmark_options() {
  cxxopts::Options options("concurrency_benchmark",
                           "Runs many sessions on one engine, in a temporary warehouse.");
  auto add = options.add_options();
  add("parts", "", cxxopts::value<std::vector<std::string>>()->default_value("latency,memory,mixed"));
  add("clients", "of the mixed load", cxxopts::value<int>()->default_value("200"));
  add("rounds", "of nine statements, for each client", cxxopts::value<int>()->default_value("5"));
  add("statements", "of the memory part", cxxopts::value<int>()->default_value("100000"));
  add("h,help", "");
  options.parse_positional("parts");
  options.positional_help("[latency] [memory] [mixed]");
  return options;
}

bool run_part(const std::string& part, const cxxopts::ParseResult& arguments, const std::string& warehouse) {
  const Engine engine(
      {.warehouse = warehouse, .settings = {{"hive.exec.dynamic.partition.mode", "nonstrict"}}});
  make_tables(engine.open_session());
  if (part == "mixed") {
    return run_mixed_load(engine, arguments["clients"].as<int>(), arguments["rounds"].as<int>());
  }
  if (part == "latency") {
    return run_latency(engine);
  }
  if (part == "memory") {
    return run_memory(engine, arguments["statements"].as<int>());
  }
  throw std::invalid_argument("there is no part " + part);
}

bool run_parts(int argc, char** argv, const std::string& folder) {
  cxxopts::Options options = benchmark_options();
  const cxxopts::ParseResult arguments = options.parse(argc, argv);
  if (arguments.count("help") > 0) {
    fmt::print("{}", options.help());
    return true;
  }
  bool all_hold = true;
  for (const std::string& part : arguments["parts"].as<std::vector<std::string>>()) {
    const bool holds = run_part(part, arguments, fmt::format("{}/{}", folder, part));
    fmt::print("{}: {}\n", part, holds ? "holds" : "FAILED");
    all_hold = all_hold && holds;
  }
  return all_hold;
}

}  // namespace
}  // namespace hq::concurrency

int main(int argc, char** argv) {
  std::error_code ignored;
  std::string folder = std::filesystem::temp_directory_path(ignored) / "hq-concurrency-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    std::perror(folder.c_str());
    return EXIT_FAILURE;
  }
  bool holds = false;
  try {
    holds = hq::concurrency::run_parts(argc, argv, folder);
  } catch (const std::exception& problem) {
    std::fprintf(stderr, "concurrency_benchmark: %s\n", problem.what());
  }
  std::filesystem::remove_all(folder, ignored);
  return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
