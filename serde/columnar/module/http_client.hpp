#pragma once

#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

#include "serde/remote/remote_store.hpp"

namespace hq {

struct HttpRequest {
  const char* method = "GET";
  std::string url;
  /// Null for an empty body.
  const InputFile* content = nullptr;
  uint64_t content_size = 0;
};

struct HttpResponse {
  long status = 0;
  std::string body;
  /// Of a redirection, which is not followed.
  std::string location;
};

/// No whole answer has come.
struct NetworkFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// libcurl, with connections kept for further requests. Thread-safe.
class HttpClient {
 public:
  explicit HttpClient(StoreConnection connection);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  HttpResponse send(const HttpRequest& request);

 private:
  void* take_handle();

  StoreConnection connection_;
  std::mutex mutex_;
  std::vector<void*> idle_handles_;
};

/// With `%XX` for all but letters, digits and `-._~`.
std::string url_escaped(std::string_view text);

}  // namespace hq
