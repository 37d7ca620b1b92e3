#include "serde/columnar/module/formats.hpp"

#include "core/ascii.hpp"
#include "serde/columnar/module/store_clients.hpp"

namespace hq {

std::string choice_of(const Properties& properties, const std::string& name, std::string_view otherwise) {
  const auto found = properties.find(name);
  return to_lower(found == properties.end() ? otherwise : found->second);
}

}  // namespace hq

extern "C" __attribute__((visibility("default"))) const hq::ColumnarModule hq_columnar_module{
    .parquet = {hq::open_parquet, hq::create_parquet},
    .orc = {hq::open_orc, hq::create_orc},
    .connect_s3 = hq::connect_s3,
    .connect_hdfs = hq::connect_hdfs,
};
