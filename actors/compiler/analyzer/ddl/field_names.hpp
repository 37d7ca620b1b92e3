#pragma once

#include "actors/messages/table.hpp"

// Names of struct fields match in any letter case. Hive prints and stores them as they were declared only for
// ORC and Parquet tables; its other SerDes put them in lower case.
namespace hq {

Type with_lower_case_fields(const Type& type);

/// Gives the fields of the columns the letter case that their format has.
void fit_field_names(StorageDescriptor& storage);

}  // namespace hq
