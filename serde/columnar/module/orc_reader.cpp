#include <algorithm>
#include <orc/OrcFile.hh>
#include <sstream>

#include "core/error.hpp"
#include "serde/columnar/module/formats.hpp"
#include "serde/columnar/module/orc_types.hpp"
#include "serde/columnar/module/orc_vectors.hpp"

namespace hq {
namespace {

class OrcInput : public orc::InputStream {
 public:
  OrcInput(std::unique_ptr<InputFile> file, uint64_t size) : file_(std::move(file)), size_(size) {}

  uint64_t getLength() const override { return size_; }
  uint64_t getNaturalReadSize() const override { return uint64_t{256} << 10; }
  const std::string& getName() const override { return name_; }

  void read(void* into, uint64_t length, uint64_t offset) override {
    if (file_->read(offset, {static_cast<char*>(into), length}) != length) {
      throw execution_error("it is cut off");
    }
  }

 private:
  std::unique_ptr<InputFile> file_;
  uint64_t size_;
  std::string name_ = "the file";
};

orc::PredicateDataType predicate_type(const Type& type) {
  using enum orc::PredicateDataType;
  return type.is_text()               ? STRING
         : type.is(TypeKind::date)    ? DATE
         : type.is(TypeKind::decimal) ? DECIMAL
                                      : LONG;
}

orc::Literal literal_of(const Value& value, const Type& type) {
  if (type.is_text()) {
    return {value.as_string().data(), value.as_string().size()};
  }
  if (type.is(TypeKind::decimal)) {
    const Int128 number = value.as_int128();
    return {orc::Int128(static_cast<int64_t>(number >> 64), static_cast<uint64_t>(number)),
            Type::max_precision, type.scale()};
  }
  return type.is(TypeKind::date) ? orc::Literal(orc::PredicateDataType::DATE, value.as_int64())
                                 : orc::Literal(value.as_int64());
}

void add_test(orc::SearchArgumentBuilder& builder, uint64_t column, const Type& type,
              const ColumnTest& test) {
  using enum ColumnTest::Kind;
  const orc::PredicateDataType kind = predicate_type(type);
  std::vector<orc::Literal> literals;
  for (const Value& value : test.values) {
    literals.push_back(literal_of(value, type));
  }
  const bool negated = test.kind == greater || test.kind == at_least || test.kind == not_null;
  if (negated) {
    builder.startNot();
  }
  if (test.kind == less || test.kind == at_least) {
    builder.lessThan(column, kind, literals[0]);
  } else if (test.kind == at_most || test.kind == greater) {
    builder.lessThanEquals(column, kind, literals[0]);
  } else if (test.kind == among) {
    literals.size() == 1 ? builder.equals(column, kind, literals[0]) : builder.in(column, kind, literals);
  } else {
    builder.isNull(column, kind);
  }
  if (negated) {
    builder.end();
  }
}

class OrcFile : public ColumnarFile {
 public:
  OrcFile(std::unique_ptr<InputFile> file, uint64_t size) {
    orc::ReaderOptions options;
    options.setErrorStream(messages_);
    file_ = orc::createReader(std::make_unique<OrcInput>(std::move(file), size), options);
    const Type row = type_from_orc(file_->getType());
    if (!row.is(TypeKind::structure)) {
      throw execution_error("it holds values of the type " + row.name() + ", not rows");
    }
    fields_.assign(row.fields().begin(), row.fields().end());
    uint64_t first_row = 0;
    for (uint64_t stripe = 0; stripe < file_->getNumberOfStripes(); ++stripe) {
      const auto information = file_->getStripe(stripe);
      if (information->getOffset() >= size) {
        throw execution_error("a stripe starts after the end of the file");
      }
      stripes_.push_back({information->getOffset(), first_row});
      first_row += information->getNumberOfRows();
    }
  }

  const std::vector<Field>& fields() const override { return fields_; }
  uint64_t rows() const override { return file_->getNumberOfRows(); }
  /// liborc gives a timestamp as its writer's clock showed it.
  std::optional<std::string> writer_zone() const override { return {}; }

  void start(const ColumnarRequest& request) override {
    request_ = request;
    batch_ = nullptr;
    rows_ = nullptr;
    const auto in_range = [&](const Stripe& s) {
      return s.offset >= request.begin && s.offset < request.end;
    };
    if (std::ranges::none_of(stripes_, in_range)) {
      return;
    }
    orc::RowReaderOptions options;
    options.range(request.begin, request.end - request.begin);
    options.include(std::list<uint64_t>(request.fields.begin(), request.fields.end()));
    options.forcedScaleOnHive11Decimal(unbounded_decimal_scale);
    if (!request.tests.empty()) {
      options.searchArgument(search_argument());
    }
    rows_ = file_->createRowReader(options);
    batch_ = rows_->createRowBatch(request.batch_rows);
  }

  size_t next() override { return rows_ && rows_->next(*batch_) ? batch_->numElements : 0; }

  Vector read(size_t place) override {
    // The batch has the chosen fields in the order of the file.
    const size_t field = request_.fields[place];
    const auto before =
        std::ranges::count_if(request_.fields, [field](size_t other) { return other < field; });
    const auto& row = dynamic_cast<const orc::StructVectorBatch&>(*batch_);
    return vector_from_orc(*row.fields.at(static_cast<size_t>(before)), fields_[field].type, row.numElements);
  }

  uint64_t offset() const override {
    if (!rows_) {
      return request_.begin;
    }
    return std::prev(std::ranges::upper_bound(stripes_, rows_->getRowNumber(), {}, &Stripe::first_row))
        ->offset;
  }

 private:
  struct Stripe {
    uint64_t offset;
    uint64_t first_row;
  };

  std::unique_ptr<orc::SearchArgument> search_argument() const {
    const auto builder = orc::SearchArgumentFactory::newBuilder();
    builder->startAnd();
    for (const ColumnTest& test : request_.tests) {
      add_test(*builder, file_->getType().getSubtype(test.field)->getColumnId(), fields_[test.field].type,
               test);
    }
    return builder->end().build();
  }

  /// liborc would print these.
  std::ostringstream messages_;
  std::unique_ptr<orc::Reader> file_;
  std::vector<Field> fields_;
  std::vector<Stripe> stripes_;
  ColumnarRequest request_;
  std::unique_ptr<orc::RowReader> rows_;
  std::unique_ptr<orc::ColumnVectorBatch> batch_;
};

}  // namespace

std::unique_ptr<ColumnarFile> open_orc(std::unique_ptr<InputFile> file, uint64_t size) {
  return std::make_unique<OrcFile>(std::move(file), size);
}

}  // namespace hq
