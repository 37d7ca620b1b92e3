#include "tools/net/tls.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <cstring>
#include <stdexcept>

namespace hq::net {
namespace {

void require_tls(bool succeeded, const std::string& action) {
  if (!succeeded) {
    throw std::runtime_error("Cannot " + action + ": " + take_tls_problem());
  }
}

}  // namespace

TlsContext::TlsContext(ssl_ctx_st* context) : context_(context, SSL_CTX_free) {
  require_tls(context != nullptr, "set TLS up");
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  // Every protocol here says how long a message is, so a cut one is noticed without TLS's help.
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
  SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE);
}

TlsContext TlsContext::for_server(const std::string& certificate_file, const std::string& key_file) {
  TlsContext context(SSL_CTX_new(TLS_server_method()));
  // A daemon has no terminal at which to ask for a key's passphrase.
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void*) { return 0; });
  require_tls(SSL_CTX_use_certificate_chain_file(context.get(), certificate_file.c_str()) == 1,
              "read the certificate " + certificate_file);
  require_tls(SSL_CTX_use_PrivateKey_file(context.get(), key_file.c_str(), SSL_FILETYPE_PEM) == 1 &&
                  SSL_CTX_check_private_key(context.get()) == 1,
              "use the key " + key_file);
  return context;
}

TlsContext TlsContext::for_client(const std::string& trusted_file) {
  TlsContext context(SSL_CTX_new(TLS_client_method()));
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
  if (trusted_file.empty()) {
    require_tls(SSL_CTX_set_default_verify_paths(context.get()) == 1, "read the system's certificates");
  } else {
    require_tls(SSL_CTX_load_verify_file(context.get(), trusted_file.c_str()) == 1,
                "read PEM certificates from " + trusted_file);
  }
  return context;
}

std::string take_tls_problem() {
  const unsigned long code = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(code)) {
    return std::strerror(ERR_GET_REASON(code));
  }
  const char* reason = ERR_reason_error_string(code);
  return reason == nullptr ? "the connection broke" : reason;
}

}  // namespace hq::net
