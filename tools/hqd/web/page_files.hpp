#pragma once

#include <span>
#include <string_view>

namespace hq::server::web {

struct PageFile {
  std::string_view name;
  std::string_view content_type;
  std::string_view content;
};

/// The folder `page`, which embed_page.py turns into C++ during the build.
std::span<const PageFile> page_files();

}  // namespace hq::server::web
