#pragma once

#include <memory>
#include <string>

struct ssl_ctx_st;
struct ssl_st;

namespace hq::net {

/// Certificates and rules for TLS 1.2 or later. Thread-safe. Throws `std::runtime_error` for a bad file.
class TlsContext {
 public:
  static TlsContext for_server(const std::string& certificate_file, const std::string& key_file);
  /// Trusts the certificates of a PEM file or, if its name is empty, those of the system.
  static TlsContext for_client(const std::string& trusted_file);

  ssl_ctx_st* get() const { return context_.get(); }

 private:
  explicit TlsContext(ssl_ctx_st* context);

  std::shared_ptr<ssl_ctx_st> context_;
};

/// Takes this thread's pending OpenSSL errors, and words the first.
std::string take_tls_problem();

}  // namespace hq::net
