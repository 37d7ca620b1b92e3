#pragma once

#include "serde/columnar/module_interface.hpp"

// The functions of `ColumnarModule`.
namespace hq {

std::unique_ptr<ColumnarFile> open_parquet(std::unique_ptr<InputFile> file, uint64_t size);
std::unique_ptr<ColumnarWriter> create_parquet(ByteSink& output, const std::vector<Field>& fields,
                                               const Properties& properties);
std::unique_ptr<ColumnarFile> open_orc(std::unique_ptr<InputFile> file, uint64_t size);
std::unique_ptr<ColumnarWriter> create_orc(ByteSink& output, const std::vector<Field>& fields,
                                           const Properties& properties);

/// A property in lower case.
std::string choice_of(const Properties& properties, const std::string& name, std::string_view otherwise);

}  // namespace hq
