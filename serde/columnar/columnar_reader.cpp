#include "serde/columnar/columnar_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/ascii.hpp"
#include "serde/acid/acid_rows.hpp"
#include "serde/column_conversion.hpp"
#include "serde/columnar/column_tests.hpp"
#include "serde/columnar/flat_parquet/flat_file.hpp"
#include "serde/columnar/module_loader.hpp"

namespace hq {
namespace {

/// Hive before version 2 wrote these in place of the names.
bool has_only_numbered_names(const std::vector<Field>& fields) {
  return std::ranges::all_of(fields, [](const Field& field) {
    return field.name.starts_with("_col") &&
           field.name.find_first_not_of("0123456789", 4) == std::string::npos;
  });
}

TimeZone zone_of_instants(const ColumnarFile& file, const std::string& path, const Settings& settings) {
  const std::optional<std::string> name = file.writer_zone();
  const std::optional<TimeZone> zone = name ? TimeZone::find(*name) : std::nullopt;
  if (name && !zone) {
    throw execution_error(fmt::format("{} was written in the unknown time zone '{}'", path, *name));
  }
  return zone ? *zone : TimeZone::of_session(settings);
}

class ColumnarReader : public RecordReader {
 public:
  ColumnarReader(const ColumnarKind& kind, const RowFormat& format, ReadRequest request,
                 const StatementContext& context)
      : kind_(kind), format_(format), request_(std::move(request)), context_(context) {}

  void open(const FileRange& range) override {
    if (!file_ || range.file.path != range_.file.path || range.acid != range_.acid) {
      file_ = nullptr;
      range_ = range;
      file_ =
          open_columnar_file(kind_, range.file, context_.settings.text("hq.parquet.decoder") == "libparquet");
      if (range.acid) {
        file_ = with_visible_rows(std::move(file_), range.acid);
      }
      match_columns();
    }
    range_ = range;
    file_request_.begin = range.begin;
    file_request_.end = range.end;
    reading_columnar(kind_, path(), [&] { file_->start(file_request_); });
  }

  std::optional<size_t> next() override {
    std::ranges::fill(decoded_, std::nullopt);
    rows_ = reading_columnar(kind_, path(), [&] { return file_->next(); });
    return rows_ == 0 ? std::nullopt : std::optional(rows_);
  }

  Vector decode(size_t column, const Selection& rows) override {
    const Match& match = matches_[column];
    if (!match.place) {
      return Vector::constant(format_.columns[request_.columns[column]].type, Value(), rows.size());
    }
    std::optional<Vector>& stored = decoded_[*match.place];
    if (!stored) {
      stored = reading_columnar(kind_, path(), [&] { return file_->read(*match.place); });
    }
    Vector chosen = rows.size() == rows_ ? *stored : stored->select(rows);
    if (!match.conversion) {
      return chosen;
    }
    Vector converted = match.conversion(chosen);
    warn_of_lost_values(column, chosen, converted);
    return converted;
  }

  Vector offsets(const Selection& rows) override {
    return Vector::constant(TypeKind::bigint, Value(static_cast<int64_t>(position())), rows.size());
  }

  uint64_t position() const override { return file_->offset(); }

 private:
  struct Match {
    /// In `file_request_.fields`; none for a column that the file lacks.
    std::optional<size_t> place;
    /// Null if the types are the same.
    ColumnConversion conversion;
  };

  const std::string& path() const { return range_.file.path; }

  void match_columns() {
    const std::vector<Field>& fields = file_->fields();
    rules_ = rules_for_file(kind_, format_, *file_, path(), context_);
    file_request_ = {.batch_rows = context_.batch_rows};
    matches_.assign(request_.columns.size(), {});
    std::vector<StoredColumn> stored;
    for (size_t column = 0; column < matches_.size(); ++column) {
      if (const auto field = find_field(fields, format_.columns, request_.columns[column], rules_.by_name)) {
        matches_[column] = {place_for(*field), conversion_for(request_.columns[column], fields[*field].type)};
        if (column < request_.ids.size()) {
          stored.push_back({request_.ids[column], *field, fields[*field].type});
        }
      }
    }
    file_request_.tests = column_tests(request_.filters, stored);
    decoded_.assign(file_request_.fields.size(), std::nullopt);
    warn_of_foreign_file();
  }

  size_t place_for(size_t field) {
    std::vector<size_t>& fields = file_request_.fields;
    if (std::ranges::find(fields, field) == fields.end()) {
      fields.push_back(field);
    }
    return static_cast<size_t>(std::ranges::find(fields, field) - fields.begin());
  }

  ColumnConversion conversion_for(size_t index, const Type& stored) const {
    const Field& column = format_.columns[index];
    try {
      return stored == column.type ? nullptr : make_column_conversion(stored, column.type, context_, rules_);
    } catch (const Error&) {
      throw execution_error(fmt::format("Column {} of {} is {}, but {} stores it as {}", column.name,
                                        format_.subject, column.type.name(), path(), stored.name()));
    }
  }

  void warn_of_foreign_file() const {
    const std::vector<Field>& fields = file_->fields();
    bool related = fields.empty() || file_->rows() == 0;
    for (size_t column = 0; column < format_.columns.size() && !related; ++column) {
      related = find_field(fields, format_.columns, column, rules_.by_name).has_value();
    }
    if (!related && request_.warn) {
      context_.warnings.add(
          {.key = "no column of " + format_.subject,
           .text = fmt::format("{} has none of the columns of {} (its first is `{}`), so all its values are "
                               "NULL. Set the table property {}=true to match columns by position",
                               path(), format_.subject, fields[0].name, kind_.by_position_property),
           .rank = range_.file_number});
    }
  }

  void warn_of_lost_values(size_t column, const Vector& stored, const Vector& converted) const {
    uint64_t lost = 0;
    for (size_t row = 0; converted.nulls() != nullptr && row < stored.size(); ++row) {
      lost += converted.is_null(row) && !stored.is_null(row) ? 1 : 0;
    }
    if (lost > 0 && request_.warn) {
      const Field& field = format_.columns[request_.columns[column]];
      context_.warnings.add(
          {.key = fmt::format("lost values of {} in {}", field.name, format_.subject),
           .text =
               fmt::format("{{count}} value(s) of column {} of {} do not fit {} and read as NULL; {} stores "
                           "the column as {}",
                           field.name, format_.subject, field.type.name(), path(), stored.type().name()),
           .count = lost,
           .rank = range_.file_number});
    }
  }

  const ColumnarKind& kind_;
  const RowFormat& format_;
  ReadRequest request_;
  const StatementContext& context_;

  FileRange range_;
  std::unique_ptr<ColumnarFile> file_;
  ConversionRules rules_;
  ColumnarRequest file_request_;
  std::vector<Match> matches_;

  size_t rows_ = 0;
  std::vector<std::optional<Vector>> decoded_;
};

}  // namespace

std::unique_ptr<ColumnarFile> open_columnar_file(const ColumnarKind& kind, const FileStatus& file,
                                                 bool only_module) {
  std::unique_ptr<InputFile> input = file_system_for(file.path).open(file.path);
  return reading_columnar(kind, file.path, [&] {
    std::string start(kind.magic.size(), '\0');
    input->read(0, start);
    if (start != kind.magic) {
      throw execution_error(
          fmt::format("it is in another format, since it does not start with '{}'", kind.magic));
    }
    auto opened = &kind == &parquet_kind && !only_module ? open_flat_parquet(input, file.size) : nullptr;
    return opened ? std::move(opened) : (columnar_module().*kind.format).open(std::move(input), file.size);
  });
}

ConversionRules rules_for_file(const ColumnarKind& kind, const RowFormat& format, const ColumnarFile& file,
                               const std::string& path, const StatementContext& context) {
  if (holds_acid_events(file.fields())) {
    throw unsupported(
        fmt::format("Reading {}, a file of a transactional table, apart from the base and delta folders that "
                    "it belongs with,",
                    path));
  }
  const std::string by_position(kind.by_position_property);
  const std::string choice =
      format.property(by_position).value_or(context.settings.find(by_position).value_or(""));
  return {.by_name =
              to_lower(choice) != "true" && !(&kind == &orc_kind && has_only_numbered_names(file.fields())),
          .null_out_of_range = true,
          .as_orc_does = &kind == &orc_kind,
          .zone = zone_of_instants(file, path, context.settings)};
}

std::unique_ptr<RecordReader> make_columnar_reader(const ColumnarKind& kind, const RowFormat& format,
                                                   const ReadRequest& request,
                                                   const StatementContext& context) {
  return std::make_unique<ColumnarReader>(kind, format, request, context);
}

}  // namespace hq
