// Runs each kind of write once for each fault at each of its steps, in a process of its own, and checks that
// catalog and files are then exactly as before it or as after it.
//
// Usage: faults [--every-step] [WRITE]...

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <future>
#include <span>

#include "actors/metastore/metastore.hpp"
#include "hq/engine.hpp"
#include "tests/faults/disk_state.hpp"
#include "tests/faults/faulty_file_system.hpp"
#include "tests/faults/writes.hpp"

namespace hq {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> fault_names = {"no fault",  "kill",        "full disk",
                                                         "I/O error", "broken disk", "interrupt"};

/// What a child leaves for its parent, in memory that they share.
struct Report {
  bool has_struck = false;
  bool has_succeeded = false;
  std::array<char, 1024> error{};
  /// What is wrong in the child's own view.
  std::array<char, 1024> complaint{};
};

void copy_text(std::string_view text, std::array<char, 1024>& into) {
  text.copy(into.data(), into.size() - 1);
}

class FaultTrials {
 public:
  explicit FaultTrials(const std::string& folder) : root_(folder + "/root"), start_(folder + "/start") {
    report_ = static_cast<Report*>(
        mmap(nullptr, sizeof(Report), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    for (const std::string& delivery : {root_ + "/in", root_ + "/far/in"}) {
      fs::create_directories(delivery);
      write_file(delivery + "/a", "7\n");
      write_file(delivery + "/b", "8\n");
    }
    const bool has_ended = in_child([&] {
      const Session session = open_session();
      for (const std::string_view statement : starting_statements) {
        session.execute(std::string(statement));
      }
    });
    if (!has_ended || report_->complaint[0] != 0) {
      throw std::runtime_error(fmt::format("Cannot make the warehouse: {}", report_->complaint.data()));
    }
    old_state_ = read_disk_state(root_);
    fs::rename(root_, start_);
  }

  /// Prints one line, and one more for each failure.
  void try_write(const Write& write, int stride) {
    run(write, Fault::none, 0);
    new_state_ = read_disk_state(root_);
    if (!report_->has_succeeded || report_->complaint[0] != 0 || new_state_ == old_state_) {
      return fail(write, Fault::none, 0, fmt::format("It has no effect, or: {}", report_->complaint.data()));
    }
    int old_states = 0;
    int new_states = 0;
    for (const Fault fault :
         {Fault::kill, Fault::full_disk, Fault::io_error, Fault::broken_disk, Fault::interrupt}) {
      for (int step = 0; run(write, fault, step); step += stride) {
        ++(check(write, fault, step) ? new_states : old_states);
      }
    }
    fmt::print("{:<24}{:>5} faults left the old state,{:>5} the new\n", write.name, old_states, new_states);
    trials_ += old_states + new_states;
    if (old_states == 0 || new_states == 0) {
      fail(write, Fault::none, 0, "The faults do not reach both sides of its commit");
    }
  }

  int trials() const { return trials_; }
  int failures() const { return failures_; }

 private:
  Session open_session() const {
    // One slot keeps the steps in the same order.
    const Engine engine(
        {.warehouse = root_ + "/warehouse",
         .settings = {{"hq.task.slots", "1"}, {"hive.exec.dynamic.partition.mode", "nonstrict"}}});
    return engine.open_session({.variables = {{"root", root_}}});
  }

  /// False if the child was killed. This process never starts an engine, since a fork would not survive that.
  bool in_child(const std::function<void()>& body) {
    constexpr unsigned most_seconds = 300;
    *report_ = {};
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
      alarm(most_seconds);
      try {
        body();
      } catch (const std::exception& error) {
        copy_text(error.what(), report_->complaint);
      }
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    const bool was_killed = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    if (status != 0 && !was_killed) {
      copy_text(fmt::format("The process ended with status {:#x}", status), report_->complaint);
    }
    return !was_killed;
  }

  /// Whether there is anything to check: false once the statement has fewer steps.
  bool run(const Write& write, Fault fault, int step) {
    fs::remove_all(root_);
    fs::copy(start_, root_, fs::copy_options::recursive);
    const bool has_ended = in_child([&] { run_here(write, fault, step); });
    if (!has_ended || fault == Fault::broken_disk) {
      const Metastore recovering(root_ + "/warehouse");
    }
    if (has_ended && !report_->has_struck && report_->complaint[0] != 0) {
      fail(write, fault, step, report_->complaint.data());
    }
    return !has_ended || report_->has_struck;
  }

  void run_here(const Write& write, Fault fault, int step) const {
    std::optional<Session> session = open_session();
    std::promise<StatementMonitor> monitor;
    FaultyFileSystem files(fault, step, [&] { monitor.get_future().get().cancel(); });
    files.distrust(root_ + "/in/a");
    try {
      const Statement statement = session->submit(std::string(write.statement));
      monitor.set_value(statement);
      statement.finish();
      report_->has_succeeded = true;
    } catch (const Error& error) {
      copy_text(error.message(), report_->error);
      if (error.kind() == ErrorKind::internal || fault == Fault::none) {
        copy_text(error.message(), report_->complaint);
      }
    }
    report_->has_struck = files.has_struck();
    if (const std::string path = files.unsynced_at_commit(); fault == Fault::none && !path.empty()) {
      copy_text(path + " is not synced before the commit", report_->complaint);
    }
    // But for a broken disk the process lives on, and must clean up by itself with its next commit.
    if (fault != Fault::broken_disk) {
      files.repair();
      session->execute("msck repair table untouched");
    }
    session.reset();
  }

  /// Whether the state is the new one.
  bool check(const Write& write, Fault fault, int step) {
    DiskState state = read_disk_state(root_);
    const bool is_old = state == old_state_;
    if (!is_old) {
      // Folders that a commit has emptied are removed after it, and may stay.
      std::erase_if(state, [&](const auto& entry) {
        return entry.second == "/" && old_state_.contains(entry.first) && !new_state_.contains(entry.first);
      });
    }
    const std::string_view error = report_->error.data();
    const bool is_uncertain = fault == Fault::kill || error.ends_with("may have taken effect, as a whole");
    if (report_->complaint[0] != 0) {
      fail(write, fault, step, report_->complaint.data());
    } else if (!is_old && state != new_state_) {
      fail(write, fault, step,
           fmt::format("The state is not the old ({}) nor the new ({})", first_difference(state, old_state_),
                       first_difference(state, new_state_)));
    } else if (!is_uncertain && is_old == report_->has_succeeded) {
      fail(write, fault, step, is_old ? "It said OK and had no effect" : "It failed and had its effect");
    }
    return !is_old;
  }

  void fail(const Write& write, Fault fault, int step, std::string_view problem) {
    ++failures_;
    fmt::print("FAILED {}, {} at step {}: {} [{}]\n", write.name, fault_names.at(static_cast<size_t>(fault)),
               step, problem, report_->error.data());
  }

  std::string root_;
  std::string start_;
  Report* report_ = nullptr;
  DiskState old_state_;
  DiskState new_state_;
  int trials_ = 0;
  int failures_ = 0;
};

bool try_writes(const std::string& folder, std::vector<std::string_view> names) {
  const bool every_step = std::erase(names, "--every-step") > 0;
  FaultTrials trials(folder);
  for (const Write& write : writes) {
    if (names.empty() || std::ranges::count(names, write.name) > 0) {
      trials.try_write(write, every_step ? 1 : write.stride);
    }
  }
  fmt::print("{} faults, {} failures\n", trials.trials(), trials.failures());
  return trials.trials() > 0 && trials.failures() == 0;
}

}  // namespace
}  // namespace hq

int main(int argc, char** argv) {
  // Thousands of commits would spend most of their time waiting for a disk.
  std::string folder =
      (access("/dev/shm", W_OK) == 0 ? "/dev/shm" : std::filesystem::temp_directory_path().string()) +
      "/hq-faults-XXXXXX";
  bool has_passed = false;
  try {
    has_passed = mkdtemp(folder.data()) != nullptr && hq::try_writes(folder, {argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print("FAILED: {}\n", error.what());
  }
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
  return has_passed ? 0 : 1;
}
