#include "tools/net/sasl.hpp"

#include "core/ascii.hpp"
#include "tools/net/frames.hpp"

namespace hq::net {
namespace {

enum SaslStatus : uint8_t { sasl_start = 1, sasl_ok = 2, sasl_bad = 3, sasl_error = 4, sasl_complete = 5 };

constexpr size_t longest_negotiation = 8192;

[[noreturn]] void refuse_sasl(Connection& connection, SaslStatus status, const std::string& reason) {
  write_tagged_frame(connection, status, reason);
  throw ConnectionError(reason);
}

}  // namespace

bool starts_sasl(char first_byte) {
  return first_byte == sasl_start;
}

std::string accept_sasl(Connection& connection, const std::function<bool(const Credentials&)>& accepts) {
  const TaggedFrame mechanism = read_tagged_frame(connection, longest_negotiation);
  // Clients send both frames at once. Closing with one unread would reset the connection, and lose the
  // refusal.
  const TaggedFrame response = read_tagged_frame(connection, longest_negotiation);
  if (mechanism.payload != "PLAIN") {
    refuse_sasl(connection, sasl_bad, "Unsupported mechanism type: hqd offers only PLAIN");
  }
  // The identity to act as, the user and the password.
  const std::vector<std::string_view> parts = split(response.payload, '\0');
  if ((response.tag != sasl_ok && response.tag != sasl_complete) || parts.size() != 3) {
    refuse_sasl(connection, sasl_error, "Invalid message format");
  }
  if (!parts[0].empty() && parts[0] != parts[1]) {
    refuse_sasl(connection, sasl_bad, "Acting as another user is not supported");
  }
  const Credentials credentials{std::string(parts[1]), std::string(parts[2])};
  if (!accepts(credentials)) {
    refuse_sasl(connection, sasl_bad, "Error validating the login: wrong user or password");
  }
  write_tagged_frame(connection, sasl_complete, "");
  return credentials.user;
}

void offer_sasl(Connection& connection, const Credentials& credentials) {
  write_tagged_frame(connection, sasl_start, "PLAIN");
  write_tagged_frame(connection, sasl_complete, '\0' + credentials.user + '\0' + credentials.password);
  const std::string_view first = connection.peek();
  if (first.empty() || first.front() < sasl_ok || first.front() > sasl_complete) {
    throw ConnectionError("the server does not answer SASL; it may want ssl=true or transportMode=http");
  }
  if (const TaggedFrame answer = read_tagged_frame(connection, longest_negotiation);
      answer.tag != sasl_complete) {
    throw ConnectionError(answer.payload);
  }
}

}  // namespace hq::net
