// OpenSSL's newer interface would link in most of the library, whose relocations slow every start.
#define OPENSSL_SUPPRESS_DEPRECATED

#include "core/functions/strings/digests.hpp"

#include <openssl/aes.h>
#include <openssl/md5.h>
#include <openssl/sha.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "core/functions/adapter.hpp"
#include "core/functions/strings/families.hpp"

namespace hq {
namespace {

using Bytes = std::string_view;

const uint8_t* unsigned_bytes(Bytes bytes) {
  return reinterpret_cast<const uint8_t*>(bytes.data());
}

template <class State, auto start, auto update, auto finish, size_t size>
void append_digest(std::string& out, Bytes bytes) {
  State state;
  std::array<uint8_t, size> digest{};
  start(&state);
  update(&state, bytes.data(), bytes.size());
  finish(digest.data(), &state);
  constexpr std::string_view hex_digits = "0123456789abcdef";
  for (const uint8_t byte : digest) {
    out += hex_digits[byte / 16];
    out += hex_digits[byte % 16];
  }
}

bool append_sha2(std::string& out, Bytes bytes, int64_t bits) {
  switch (bits) {
    case 224:
      append_digest<SHA256_CTX, SHA224_Init, SHA224_Update, SHA224_Final, SHA224_DIGEST_LENGTH>(out, bytes);
      return true;
    case 0:
    case 256:
      append_sha256(out, bytes);
      return true;
    case 384:
      append_digest<SHA512_CTX, SHA384_Init, SHA384_Update, SHA384_Final, SHA384_DIGEST_LENGTH>(out, bytes);
      return true;
    case 512:
      append_digest<SHA512_CTX, SHA512_Init, SHA512_Update, SHA512_Final, SHA512_DIGEST_LENGTH>(out, bytes);
      return true;
    default:
      return false;
  }
}

/// Changes whole blocks in place, each by itself. False for a key of the wrong size.
bool run_aes(std::string& blocks, Bytes key, int direction) {
  if (key.size() != 16 && key.size() != 24 && key.size() != 32) {
    return false;
  }
  AES_KEY schedule;
  const auto prepare = direction == AES_ENCRYPT ? AES_set_encrypt_key : AES_set_decrypt_key;
  prepare(unsigned_bytes(key), static_cast<int>(8 * key.size()), &schedule);
  for (size_t offset = 0; offset + AES_BLOCK_SIZE <= blocks.size(); offset += AES_BLOCK_SIZE) {
    auto* block = reinterpret_cast<uint8_t*>(&blocks[offset]);
    AES_ecb_encrypt(block, block, &schedule, direction);
  }
  return true;
}

bool aes_encrypt(std::string& out, Bytes plain, Bytes key) {
  const size_t padding = AES_BLOCK_SIZE - (plain.size() % AES_BLOCK_SIZE);
  out.assign(plain).append(padding, static_cast<char>(padding));
  return run_aes(out, key, AES_ENCRYPT);
}

bool aes_decrypt(std::string& out, Bytes secret, Bytes key) {
  out = secret;
  if (!run_aes(out, key, AES_DECRYPT)) {
    return false;
  }
  if (out.empty()) {
    return true;
  }
  const size_t padding = static_cast<uint8_t>(out.back());
  if (out.size() % AES_BLOCK_SIZE != 0 || padding == 0 || padding > AES_BLOCK_SIZE ||
      !out.ends_with(std::string(padding, out.back()))) {
    return false;
  }
  out.erase(out.size() - padding);
  return true;
}

/// A function whose arguments are each text or binary.
template <class Body>
void add_on_bytes(FunctionRegistry& registry, FunctionInfo info, size_t count, TypeKind result, Body body) {
  info.strict = true;
  registry.add(ScalarFunction{std::move(info), [=](const CallSite& site) {
                                require_argument_count(site, count);
                                std::vector<Type> parameters;
                                for (size_t i = 0; i < count; ++i) {
                                  parameters.push_back(text_or_binary(site, i));
                                }
                                return bind_rows(parameters, result, body);
                              }});
}

BoundScalar bind_sha2(const CallSite& site) {
  require_argument_count(site, 2);
  require_passable(site, 1, TypeKind::float64);
  return bind_rows({text_or_binary(site, 0), TypeKind::integer}, TypeKind::string, append_sha2);
}

}  // namespace

void append_sha256(std::string& out, std::string_view bytes) {
  append_digest<SHA256_CTX, SHA256_Init, SHA256_Update, SHA256_Final, SHA256_DIGEST_LENGTH>(out, bytes);
}

void add_digest_functions(FunctionRegistry& registry) {
  add_on_bytes(registry, {{"md5"}, "md5(text | binary)", "The MD5 digest, as 32 hexadecimal digits."}, 1,
               TypeKind::string, append_digest<MD5_CTX, MD5_Init, MD5_Update, MD5_Final, MD5_DIGEST_LENGTH>);
  add_on_bytes(
      registry, {{"sha1", "sha"}, "sha1(text | binary)", "The SHA-1 digest, as 40 hexadecimal digits."}, 1,
      TypeKind::string, append_digest<SHA_CTX, SHA1_Init, SHA1_Update, SHA1_Final, SHA_DIGEST_LENGTH>);
  registry.add(
      ScalarFunction{{{"sha2"},
                      "sha2(text | binary, bits)",
                      "The SHA-2 digest of 224, 256 (or 0), 384 or 512 bits, in hexadecimal; else NULL.",
                      true,
                      true},
                     bind_sha2});
  add_on_bytes(
      registry, {{"crc32"}, "crc32(text | binary)", "The CRC-32 checksum, as a bigint."}, 1, TypeKind::bigint,
      [](Bytes bytes) { return static_cast<int64_t>(crc32_z(0, unsigned_bytes(bytes), bytes.size())); });
  add_on_bytes(registry,
               {{"aes_encrypt"},
                "aes_encrypt(text | binary, key)",
                "AES in ECB mode with PKCS #5 padding; NULL unless the key has 16, 24 or 32 bytes."},
               2, TypeKind::binary, aes_encrypt);
  add_on_bytes(registry,
               {{"aes_decrypt"},
                "aes_decrypt(binary, key)",
                "Undoes aes_encrypt; NULL for what that did not make with this key."},
               2, TypeKind::binary, aes_decrypt);
}

}  // namespace hq
