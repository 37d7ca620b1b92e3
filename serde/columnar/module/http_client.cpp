#include "serde/columnar/module/http_client.hpp"

#include <curl/curl.h>

#include <array>
#include <exception>
#include <memory>

namespace hq {
namespace {

/// What libcurl's callbacks share. They must not throw.
struct HttpTransfer {
  const HttpRequest& request;
  HttpResponse response;
  uint64_t sent = 0;
  std::exception_ptr failure;
};

size_t take_response_bytes(char* bytes, size_t /*one*/, size_t count, void* state) {
  auto& transfer = *static_cast<HttpTransfer*>(state);
  try {
    transfer.response.body.append(bytes, count);
    return count;
  } catch (...) {
    transfer.failure = std::current_exception();
    return 0;
  }
}

size_t give_request_bytes(char* into, size_t /*one*/, size_t room, void* state) {
  auto& transfer = *static_cast<HttpTransfer*>(state);
  try {
    const InputFile* content = transfer.request.content;
    const size_t count = content == nullptr ? 0 : content->read(transfer.sent, {into, room});
    transfer.sent += count;
    return count;
  } catch (...) {
    transfer.failure = std::current_exception();
    return CURL_READFUNC_ABORT;
  }
}

void set_connection_options(CURL* handle, const StoreConnection& connection) {
  curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(handle, CURLOPT_PATH_AS_IS, 1L);
  curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, long{connection.timeout_seconds});
  curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, long{connection.timeout_seconds});
  if (!connection.certificates.empty()) {
    curl_easy_setopt(handle, CURLOPT_CAINFO, connection.certificates.c_str());
  }
}

void set_transfer_options(CURL* handle, HttpTransfer& transfer) {
  const HttpRequest& request = transfer.request;
  curl_easy_setopt(handle, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request.method);
  curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_response_bytes);
  curl_easy_setopt(handle, CURLOPT_WRITEDATA, &transfer);
  if (std::string_view(request.method) == "PUT") {
    curl_easy_setopt(handle, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(handle, CURLOPT_INFILESIZE_LARGE, static_cast<curl_off_t>(request.content_size));
    curl_easy_setopt(handle, CURLOPT_READFUNCTION, give_request_bytes);
    curl_easy_setopt(handle, CURLOPT_READDATA, &transfer);
  }
}

}  // namespace

HttpClient::HttpClient(StoreConnection connection) : connection_(std::move(connection)) {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (started != CURLE_OK) {
    throw std::runtime_error(curl_easy_strerror(started));
  }
}

HttpClient::~HttpClient() {
  for (void* handle : idle_handles_) {
    curl_easy_cleanup(handle);
  }
}

HttpResponse HttpClient::send(const HttpRequest& request) {
  HttpTransfer transfer{request};
  std::array<char, CURL_ERROR_SIZE> message{};
  std::unique_ptr<CURL, void (*)(CURL*)> handle(take_handle(), curl_easy_cleanup);
  set_connection_options(handle.get(), connection_);
  set_transfer_options(handle.get(), transfer);
  curl_easy_setopt(handle.get(), CURLOPT_ERRORBUFFER, message.data());
  const CURLcode outcome = curl_easy_perform(handle.get());
  if (transfer.failure) {
    std::rethrow_exception(transfer.failure);
  }
  if (outcome != CURLE_OK) {
    throw NetworkFailure(message.front() != '\0' ? message.data() : curl_easy_strerror(outcome));
  }
  const char* location = nullptr;
  curl_easy_getinfo(handle.get(), CURLINFO_RESPONSE_CODE, &transfer.response.status);
  curl_easy_getinfo(handle.get(), CURLINFO_REDIRECT_URL, &location);
  transfer.response.location = location == nullptr ? "" : location;
  curl_easy_reset(handle.get());
  const std::scoped_lock lock(mutex_);
  idle_handles_.push_back(handle.release());
  return std::move(transfer.response);
}

void* HttpClient::take_handle() {
  const std::scoped_lock lock(mutex_);
  if (idle_handles_.empty()) {
    return curl_easy_init();
  }
  void* handle = idle_handles_.back();
  idle_handles_.pop_back();
  return handle;
}

std::string url_escaped(std::string_view text) {
  // A length of 0 would stand for that of a C string.
  const std::unique_ptr<char, void (*)(void*)> escaped(
      curl_easy_escape(nullptr, text.empty() ? "" : text.data(), static_cast<int>(text.size())), curl_free);
  return escaped.get();
}

}  // namespace hq
