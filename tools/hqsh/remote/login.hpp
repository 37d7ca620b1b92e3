#pragma once

#include "tools/hqsh/options.hpp"
#include "tools/hqsh/remote/server_url.hpp"

namespace hq {

/// The URL of `-u`, with the user, password, settings and variables of the other options. It may ask for the
/// password at the terminal. Throws `std::invalid_argument` if there is none to be had.
ServerUrl url_with_login(const Options& options);

}  // namespace hq
