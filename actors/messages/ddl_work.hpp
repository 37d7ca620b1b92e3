#pragma once

#include <string>
#include <vector>

namespace hq {

/// What a DDL task does. It is defined in ddl_operations.hpp, which only DDL's own code needs.
struct DdlWork;

/// The lines that EXPLAIN prints under the stage's name, without line ends. The first is not indented.
std::vector<std::string> explain_ddl(const DdlWork& work);

}  // namespace hq
