#include <boost/test/unit_test.hpp>
#include <random>

#include "core/error.hpp"
#include "serde/codecs/buffers.hpp"

namespace hq {
namespace {

constexpr const char* codec_classes[] = {"GzipCodec",   "DefaultCodec", "BZip2Codec",
                                         "SnappyCodec", "Lz4Codec",     "ZStandardCodec"};

/// Runs of one byte between stretches of noise.
std::string partly_compressible(size_t size, std::mt19937& random) {
  std::string bytes;
  while (bytes.size() < size) {
    bytes.append(random() % 4 == 0 ? random() % 40 : 1, static_cast<char>(random()));
  }
  bytes.resize(size);
  return bytes;
}

bool names_the_file(const Error& error) {
  return error.message().starts_with("Cannot read /some/file as ");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(codecs)

BOOST_AUTO_TEST_CASE(any_size_comes_back_also_as_several_streams) {
  std::mt19937 random(1);
  for (const char* name : codec_classes) {
    const Codec& codec = codec_of_class(name);
    for (const size_t size : {0, 1, 1000, 131072, 131073, 300000}) {
      BOOST_TEST_INFO_SCOPE(name << " " << size);
      const std::string plain = partly_compressible(size, random);
      const std::string packed = compress_buffer(codec, plain);
      BOOST_TEST((decompress_buffer(codec, packed + packed, "/some/file") == plain + plain));
    }
    const std::string zeros(1 << 20, '\0');
    BOOST_TEST((decompress_buffer(codec, compress_buffer(codec, zeros), "/some/file") == zeros));
  }
}

BOOST_AUTO_TEST_CASE(every_cut_is_an_error) {
  std::mt19937 random(2);
  for (const char* name : codec_classes) {
    const Codec& codec = codec_of_class(name);
    const std::string packed = compress_buffer(codec, partly_compressible(200, random));
    for (size_t size = 1; size < packed.size(); ++size) {
      BOOST_TEST_INFO_SCOPE(name << " cut at " << size);
      BOOST_CHECK_EXCEPTION(decompress_buffer(codec, packed.substr(0, size), "/some/file"), Error,
                            names_the_file);
    }
    BOOST_CHECK_EXCEPTION(decompress_buffer(codec, packed, "/some/file", 199), Error, names_the_file);
  }
}

BOOST_AUTO_TEST_CASE(a_hadoop_block_may_have_several_chunks) {
  using namespace std::string_literals;
  // Each chunk is one literal: "abc", then "de". Hadoop may end a file with an empty block.
  const std::string snappy =
      "\0\0\0\5"
      "\0\0\0\5\3\10abc"
      "\0\0\0\4\2\4de"
      "\0\0\0\0"s;
  const std::string lz4 =
      "\0\0\0\5"
      "\0\0\0\4\60abc"
      "\0\0\0\3\40de"s;
  BOOST_TEST(decompress_buffer(codec_of_class("SnappyCodec"), snappy, "") == "abcde");
  BOOST_TEST(decompress_buffer(codec_of_class("org.apache.hadoop.io.compress.Lz4Codec"), lz4, "") == "abcde");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
