#include "serde/remote/store_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/ascii.hpp"
#include "core/session_environment.hpp"
#include "serde/remote/stores.hpp"
#include "serde/site_properties.hpp"

namespace hq {
namespace {

/// Of two variables for one property, the first counts.
constexpr std::pair<std::string_view, std::string_view> property_of_variable[] = {
    {"AWS_ENDPOINT_URL_S3", "fs.s3a.endpoint"}, {"AWS_ENDPOINT_URL", "fs.s3a.endpoint"},
    {"AWS_REGION", "fs.s3a.endpoint.region"},   {"AWS_DEFAULT_REGION", "fs.s3a.endpoint.region"},
    {"HADOOP_USER_NAME", "fs.hq.user"},         {"AWS_CA_BUNDLE", "fs.hq.certificates"},
    {"SSL_CERT_FILE", "fs.hq.certificates"},
};
constexpr std::pair<std::string_view, std::string_view> credential_of_variable[] = {
    {"AWS_ACCESS_KEY_ID", "fs.s3a.access.key"},
    {"AWS_SECRET_ACCESS_KEY", "fs.s3a.secret.key"},
    {"AWS_SESSION_TOKEN", "fs.s3a.session.token"},
};
/// The module's OpenSSL would look under the prefix that it was built for.
constexpr std::array<const char*, 2> usual_certificates = {"/etc/ssl/certs/ca-certificates.crt",
                                                           "/etc/pki/tls/certs/ca-bundle.crt"};

std::string value_in(const Settings::Map& map, std::string_view name, std::string_view otherwise = {}) {
  const auto found = map.find(name);
  return std::string(found == map.end() || found->second.empty() ? otherwise : trim(found->second));
}

void add_store_properties(const Settings::Map& from, Settings::Map& properties) {
  for (const auto& [name, value] : from) {
    if ((name.starts_with("fs.") || name.starts_with("dfs.")) && !value.empty()) {
      properties.emplace(name, value);
    }
  }
}

void add_variables(std::span<const std::pair<std::string_view, std::string_view>> names,
                   const Settings::Map& environment, Settings::Map& properties) {
  for (const auto& [variable, property] : names) {
    if (std::string value = value_in(environment, variable); !value.empty()) {
      properties.emplace(property, std::move(value));
    }
  }
}

std::string hadoop_folder(const Settings::Map& environment) {
  const std::string home = value_in(environment, "HADOOP_HOME");
  return value_in(environment, "HADOOP_CONF_DIR", home.empty() ? "" : home + "/etc/hadoop");
}

StoreConnection connection_of(const Settings::Map& properties, const Settings& settings) {
  const auto* usual = std::ranges::find_if(
      usual_certificates, [](const char* file) { return local_file_system().status(file).has_value(); });
  const auto bounded = [&](const char* name, int64_t most) {
    return static_cast<int>(std::clamp<int64_t>(settings.integer(name), 1, most));
  };
  return {value_in(properties, "fs.hq.certificates", usual == usual_certificates.end() ? "" : *usual),
          bounded("hq.store.attempts", 16), bounded("hq.store.timeout.seconds", 86400)};
}

std::string_view authority_of(std::string_view root) {
  return root.substr(root.find("://") + 3);
}

std::string_view host_of(std::string_view address) {
  const size_t colon = address.rfind(':');
  return colon == std::string_view::npos || address.ends_with(']') ? address : address.substr(0, colon);
}

/// Ignoring these would store data otherwise than the user asks, or under another identity.
void refuse_other_s3_features(const std::function<std::string(std::string_view)>& property) {
  for (const char* name :
       {"encryption.algorithm", "server-side-encryption-algorithm", "assumed.role.arn", "acl.default"}) {
    if (!property(name).empty()) {
      throw unsupported(fmt::format("The setting fs.s3a.{}", name));
    }
  }
}

/// Each as `host:port`.
std::vector<std::string> web_addresses(std::string_view authority, bool speaks_web, bool uses_tls,
                                       const Settings::Map& properties) {
  const std::string key = uses_tls ? "dfs.namenode.https-address" : "dfs.namenode.http-address";
  std::vector<std::string> addresses;
  const std::string names = value_in(properties, fmt::format("dfs.ha.namenodes.{}", authority));
  for (const std::string_view name : split(names, ',')) {
    if (!trim(name).empty()) {
      const std::string own_key = fmt::format("{}.{}.{}", key, authority, trim(name));
      addresses.push_back(value_in(properties, own_key));
      if (addresses.back().empty()) {
        throw execution_error(fmt::format("{} is not set", own_key));
      }
    }
  }
  if (!addresses.empty()) {
    return addresses;
  }
  if (std::string own = value_in(properties, fmt::format("{}.{}", key, authority)); !own.empty()) {
    return {own};
  }
  const std::string_view host = host_of(authority);
  if (speaks_web && host != authority) {
    return {std::string(authority)};
  }
  const std::string usual = value_in(properties, key, uses_tls ? "0.0.0.0:9871" : "0.0.0.0:9870");
  // The configured host is that of the default cluster, and a path may name another.
  const bool is_default =
      store_root(value_in(properties, "fs.defaultFS")) == fmt::format("hdfs://{}", authority);
  return {is_default && host_of(usual) != "0.0.0.0"
              ? usual
              : std::string(host) + usual.substr(host_of(usual).size())};
}

}  // namespace

Settings::Map store_properties(const StatementContext& context) {
  const Settings::Map environment = session_environment(context.environment.get());
  Settings::Map properties;
  add_store_properties(context.settings.changed(), properties);
  if (const std::string folder = hadoop_folder(environment); !folder.empty()) {
    add_store_properties(read_site_properties(child_path(folder, "hdfs-site.xml")), properties);
    add_store_properties(read_site_properties(child_path(folder, "core-site.xml")), properties);
  }
  add_variables(property_of_variable, environment, properties);
  // A key from one place and a token from another would not fit together.
  if (!properties.contains("fs.s3a.access.key")) {
    add_variables(credential_of_variable, environment, properties);
  }
  properties.emplace("fs.hq.user", process_user());
  return properties;
}

S3Address s3_address(std::string_view root, const StatementContext& context) {
  const Settings::Map properties = store_properties(context);
  const std::string bucket(authority_of(root));
  const auto of_bucket = [&](std::string_view name) {
    return value_in(properties, fmt::format("fs.s3a.bucket.{}.{}", bucket, name));
  };
  const auto property = [&](std::string_view name) {
    const std::string own = of_bucket(name);
    return own.empty() ? value_in(properties, fmt::format("fs.s3a.{}", name)) : own;
  };
  refuse_other_s3_features(property);
  S3Address address{
      .bucket = bucket,
      .endpoint = property("endpoint"),
      .region = property("endpoint.region"),
      .uses_tls = !equals_ignoring_case(property("connection.ssl.enabled"), "false"),
      .bucket_in_host = equals_ignoring_case(property("path.style.access"), "false"),
      .is_anonymous = property("aws.credentials.provider").ends_with("AnonymousAWSCredentialsProvider"),
      .access_key = property("access.key"),
      .secret_key = property("secret.key"),
      .session_token =
          of_bucket("access.key").empty() ? property("session.token") : of_bucket("session.token"),
      .connection = connection_of(properties, context.settings)};
  if (is_remote_path(address.endpoint)) {
    address.uses_tls = !equals_ignoring_case(address.endpoint.substr(0, 5), "http:");
    address.endpoint = std::string(authority_of(store_root(address.endpoint)));
  }
  if (address.access_key.empty() != address.secret_key.empty()) {
    throw execution_error("S3 needs both an access key and a secret key, and only one is set");
  }
  return address;
}

HdfsAddress hdfs_address(std::string_view root, const StatementContext& context) {
  const Settings::Map properties = store_properties(context);
  const bool speaks_web = !root.starts_with("hdfs:");
  const bool uses_tls = speaks_web
                            ? root.starts_with("swebhdfs:")
                            : equals_ignoring_case(value_in(properties, "dfs.http.policy"), "HTTPS_ONLY");
  const bool is_named = !authority_of(root).empty();
  const std::string authority = is_named ? std::string(authority_of(root)) : default_cluster(context);
  HdfsAddress address{.user = value_in(properties, "fs.hq.user"),
                      .connection = connection_of(properties, context.settings)};
  for (const std::string& one : web_addresses(authority, speaks_web && is_named, uses_tls, properties)) {
    address.namenodes.push_back(fmt::format("{}://{}", uses_tls ? "https" : "http", one));
  }
  return address;
}

std::string default_cluster(const StatementContext& context) {
  const std::string uri = value_in(store_properties(context), "fs.defaultFS");
  if (!uri.starts_with("hdfs://") || authority_of(store_root(uri)).empty()) {
    throw semantic_error(
        "A path on HDFS without a host needs fs.defaultFS. Set that, or HADOOP_CONF_DIR, or name the host");
  }
  return std::string(authority_of(store_root(uri)));
}

}  // namespace hq
