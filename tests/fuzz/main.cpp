// Runs the fuzz targets on seeded mutations of their seeds, or under libFuzzer. See docs/testing.md.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

#include "core/text_conversion.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace hq {

#define HQ_FUZZ_TARGET(name)                \
  void fuzz_##name(std::string_view bytes); \
  std::vector<std::string> seeds_##name();
HQ_FUZZ_TARGETS
#undef HQ_FUZZ_TARGET

namespace {

struct FuzzTarget {
  std::string_view name;
  void (*decode)(std::string_view);
  std::vector<std::string> (*seeds)();

  /// Whether the bytes were accepted. A fault of hq's leaves as an exception.
  bool run(std::string_view bytes) const {
    try {
      decode(bytes);
      return true;
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::internal) {
        throw;
      }
      return false;
    }
  }
};

#define HQ_FUZZ_TARGET(name) {#name, fuzz_##name, seeds_##name},
constexpr FuzzTarget fuzz_targets[] = {HQ_FUZZ_TARGETS};

const FuzzTarget& fuzz_target_named(std::string_view name) {
  const auto* found = std::ranges::find(fuzz_targets, name, &FuzzTarget::name);
  if (found == std::end(fuzz_targets)) {
    throw execution_error(fmt::format("There is no fuzz target '{}'", name));
  }
  return *found;
}

void mutate(std::string& bytes, std::mt19937& random) {
  // Lengths and counts are where decoders go wrong, so extreme bytes come often.
  constexpr std::string_view extremes("\x00\x01\x7f\x80\xff", 5);
  const size_t at = random() % (bytes.size() + 1);
  const size_t length = 1 + random() % 8;
  switch (random() % 8) {
    case 0:
      bytes.resize(at);
      break;
    case 1:
      bytes.erase(at, length);
      break;
    case 2:
      bytes.insert(at, bytes.substr(random() % (bytes.size() + 1), length * length));
      break;
    case 3:
      bytes.replace(at, length, length, extremes[random() % extremes.size()]);
      break;
    case 4:
      bytes.replace(at, 1, bytes.substr(random() % (bytes.size() + 1), 1));
      break;
    default:
      bytes.replace(at, 1, 1, static_cast<char>(random()));
  }
}

void run_mutations(const FuzzTarget& target, int64_t rounds) {
  fmt::print("{}: ", target.name);
  std::fflush(stdout);
  const std::vector<std::string> seeds = target.seeds();
  std::ranges::for_each(seeds, target.decode);
  int64_t accepted = 0;
  for (int64_t round = 0; round < rounds; ++round) {
    std::mt19937 random(round);
    std::string bytes = seeds.at(random() % seeds.size());
    for (size_t left = 1 + random() % 4; left > 0; --left) {
      mutate(bytes, random);
    }
    try {
      accepted += target.run(bytes) ? 1 : 0;
    } catch (const std::exception& error) {
      throw internal_error(fmt::format("round {}: {}", round, error.what()));
    }
  }
  fmt::print("{} inputs, {} accepted, {} refused\n", rounds, accepted, rounds - accepted);
}

void write_seeds(const FuzzTarget& target, const std::string& folder) {
  std::filesystem::create_directories(folder);
  size_t number = 0;
  for (const std::string& seed : target.seeds()) {
    std::ofstream(fmt::format("{}/seed_{}", folder, number++), std::ios::binary) << seed;
  }
}

void run_fuzz_command(const std::vector<std::string>& arguments) {
  constexpr int64_t quick_rounds = 2000;
  if (arguments.empty()) {
    for (const FuzzTarget& target : fuzz_targets) {
      run_mutations(target, quick_rounds);
    }
  } else if (arguments[0] == "--list") {
    for (const FuzzTarget& target : fuzz_targets) {
      fmt::print("{}\n", target.name);
    }
  } else if (arguments.size() == 3 && arguments[1] == "--seeds") {
    write_seeds(fuzz_target_named(arguments[0]), arguments[2]);
  } else if (const auto rounds = arguments.size() == 1 ? quick_rounds : parse_integer(arguments[1])) {
    run_mutations(fuzz_target_named(arguments[0]), *rounds);
  } else {
    throw execution_error("usage: fuzz [--list | TARGET [ROUNDS | --seeds FOLDER]]");
  }
}

int exit_status_of_command(int count, char** arguments) try {
  run_fuzz_command({arguments + 1, arguments + count});
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputs("\n", stderr);
  return 1;
}

}  // namespace
}  // namespace hq

#ifdef HQ_LIBFUZZER

/// libFuzzer has the `main`. It takes over only if the environment names a target.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  if (std::getenv("HQ_FUZZ_TARGET") == nullptr) {
    std::exit(hq::exit_status_of_command(*count, *arguments));
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto& target = hq::fuzz_target_named(std::getenv("HQ_FUZZ_TARGET"));
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}

#else

int main(int count, char** arguments) {
  return hq::exit_status_of_command(count, arguments);
}

#endif
