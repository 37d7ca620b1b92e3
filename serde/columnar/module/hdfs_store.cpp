#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <nlohmann/json.hpp>
#include <thread>

#include "core/ascii.hpp"
#include "serde/columnar/module/http_client.hpp"
#include "serde/columnar/module/store_clients.hpp"

// HDFS through its REST interface, WebHDFS.
namespace hq {
namespace {

using nlohmann::json;

constexpr std::chrono::milliseconds first_pause{25};

/// An answer that is no success.
struct HdfsRefusal : std::runtime_error {
  HdfsRefusal(const std::string& message, long status, std::string exception)
      : std::runtime_error(message), status(status), exception(std::move(exception)) {}

  /// A plain IOException is what a namenode or a datanode says when it cannot reach another.
  bool may_pass() const {
    constexpr auto passing = std::to_array<std::string_view>(
        {"StandbyException", "RetriableException", "SafeModeException", "IOException", "ConnectException",
         "BlockMissingException", "RecoveryInProgressException", "AlreadyBeingCreatedException"});
    return status >= 500 || status == 429 || std::ranges::count(passing, exception) > 0;
  }
  bool is_missing() const { return exception == "FileNotFoundException"; }

  long status;
  /// The short name of its Java class.
  std::string exception;
};

HdfsRefusal refusal_in(const HttpResponse& response) {
  const json answer = json::parse(response.body, nullptr, /*allow_exceptions=*/false);
  if (!answer.contains("RemoteException")) {
    const char* hint = response.status == 401 ? ", and hq does not support Kerberos" : "";
    return {fmt::format("the server answers with HTTP status {}{}", response.status, hint), response.status,
            ""};
  }
  const json& remote = answer["RemoteException"];
  const std::string exception = remote.value("exception", "");
  const std::string message =
      remote.contains("message") && remote["message"].is_string() ? remote["message"] : "";
  // A stack trace follows the first line.
  return {fmt::format("{}: {}", exception, message.substr(0, message.find('\n'))), response.status,
          exception};
}

FileStatus hdfs_status(const json& entry, std::string path) {
  return {.path = std::move(path),
          .is_folder = entry.at("type") == "DIRECTORY",
          .size = entry.at("length"),
          .modified = entry.at("modificationTime").get<int64_t>() * 1'000'000,
          .permissions = static_cast<uint16_t>(
              std::stoul(entry.at("permission").get<std::string>(), nullptr, 8) & 0777)};
}

class HdfsStore : public RemoteStore {
 public:
  explicit HdfsStore(HdfsAddress address) : address_(std::move(address)), http_(address_.connection) {}

  std::optional<FileStatus> status(const std::string& path) override {
    const std::optional<json> answer = look_up(path, "GETFILESTATUS");
    return answer ? std::optional(hdfs_status(answer->at("FileStatus"), path)) : std::nullopt;
  }

  std::vector<FileStatus> list(const std::string& folder) override {
    std::vector<FileStatus> entries;
    std::string operation = "LISTSTATUS_BATCH";
    while (const std::optional<json> answer = look_up(folder, operation)) {
      const json& page = answer->at("DirectoryListing");
      std::string name;
      for (const json& entry : page.at("partialListing").at("FileStatuses").at("FileStatus")) {
        name = entry.at("pathSuffix");
        // A file lists itself, without a name.
        if (!name.empty()) {
          entries.push_back(hdfs_status(entry, fmt::format("{}/{}", folder, name)));
        }
      }
      if (page.at("remainingEntries") == 0 || name.empty()) {
        return entries;
      }
      operation = "LISTSTATUS_BATCH&startAfter=" + url_escaped(name);
    }
    return {};
  }

  std::unique_ptr<InputFile> open(const std::string& path, uint64_t /*size*/) override {
    return std::make_unique<Input>(*this, path);
  }

  void upload(const std::string& path, const InputFile& content, uint64_t size) override {
    ask({.method = "PUT", .content = &content, .content_size = size}, path, "CREATE&overwrite=true");
  }

  void remove_tree(const std::string& path) override { ask({"DELETE"}, path, "DELETE&recursive=true"); }

  bool remove_empty_folder(const std::string& path) override {
    if (const std::optional<FileStatus> found = status(path); !found || !found->is_folder) {
      return false;
    }
    try {
      return json::parse(ask({"DELETE"}, path, "DELETE&recursive=false")).at("boolean");
    } catch (const HdfsRefusal& refusal) {
      if (refusal.exception != "PathIsNotEmptyDirectoryException") {
        throw;
      }
      return false;
    }
  }

  void make_folders(const std::string& path) override { ask({"PUT"}, path, "MKDIRS"); }

  bool rename(const std::string& from, const std::string& to) override {
    try {
      // Without the option, a folder that exists would take `from` in, and a failure would give no reason.
      ask({"PUT"}, from, "RENAME&renameoptions=NONE&destination=" + url_escaped(to));
    } catch (const HdfsRefusal& refusal) {
      // An earlier attempt may have worked, and lost its answer.
      if (!refusal.is_missing() || !status(to)) {
        throw;
      }
    }
    return true;
  }

 private:
  class Input : public InputFile {
   public:
    Input(HdfsStore& store, std::string path) : store_(store), path_(std::move(path)) {}

    size_t read(uint64_t offset, std::span<char> into) const override {
      const std::string operation = fmt::format("OPEN&offset={}&length={}", offset, into.size());
      return store_.ask({"GET"}, path_, operation).copy(into.data(), into.size());
    }

   private:
    HdfsStore& store_;
    std::string path_;
  };

  /// Nothing if the path does not exist.
  std::optional<json> look_up(const std::string& path, const std::string& operation) {
    try {
      return json::parse(ask({"GET"}, path, operation));
    } catch (const HdfsRefusal& refusal) {
      if (!refusal.is_missing()) {
        throw;
      }
      return std::nullopt;
    }
  }

  /// Returns the answer's body. Each retry goes to the next namenode.
  std::string ask(const HttpRequest& request, const std::string& path, const std::string& operation) {
    const int count = static_cast<int>(address_.namenodes.size());
    for (int attempt = 1;; ++attempt) {
      const bool is_last = attempt == address_.connection.attempts * count;
      const size_t namenode = active_;
      try {
        return ask_once(request, url_for(address_.namenodes[namenode], path, operation));
      } catch (const HdfsRefusal& refusal) {
        if (is_last || !refusal.may_pass()) {
          throw;
        }
      } catch (const NetworkFailure&) {
        if (is_last) {
          throw;
        }
      }
      active_ = (namenode + 1) % address_.namenodes.size();
      std::this_thread::sleep_for(attempt % count == 0 ? first_pause * (1 << (attempt / count - 1))
                                                       : first_pause * 0);
    }
  }

  /// For a file's content, the namenode names a datanode.
  std::string ask_once(HttpRequest request, const std::string& url) {
    HttpResponse response = http_.send({request.method, url});
    if (!response.location.empty()) {
      request.url = response.location;
      response = http_.send(request);
    } else if (request.content != nullptr && response.status < 300) {
      throw std::runtime_error("the namenode names no datanode to take the file");
    }
    if (response.status >= 300) {
      throw refusal_in(response);
    }
    return std::move(response.body);
  }

  std::string url_for(const std::string& namenode, const std::string& path,
                      const std::string& operation) const {
    std::vector<std::string> names;
    for (const std::string_view name : split(path, '/')) {
      names.push_back(url_escaped(name));
    }
    return fmt::format("{}/webhdfs/v1{}?op={}&user.name={}", namenode, path.empty() ? "/" : join(names, "/"),
                       operation, url_escaped(address_.user));
  }

  HdfsAddress address_;
  HttpClient http_;
  std::atomic<size_t> active_ = 0;
};

}  // namespace

std::unique_ptr<RemoteStore> connect_hdfs(const HdfsAddress& address) {
  return std::make_unique<HdfsStore>(address);
}

}  // namespace hq
