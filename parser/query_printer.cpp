#include "parser/query_printer.hpp"

#include <fmt/core.h>

#include <vector>

#include "core/ascii.hpp"

namespace hq::syntax {
namespace {

// Control characters are escaped, so that a node stays on its line.
std::string quoted(std::string_view text) {
  std::string out = "'";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      out += fmt::format("\\{:03o}", c);
      continue;
    }
    if (c == '\'' || c == '\\') {
      out += '\\';
    }
    out += c;
  }
  return out + "'";
}

// `labels` are in the order of the enumeration.
template <class Enum>
std::string_view label_of(Enum value, std::string_view labels) {
  return split(labels, '|').at(static_cast<size_t>(value));
}

void print_keys(TreeLine parent, std::string_view label, const ast::SortKeys& keys) {
  if (keys.empty()) {
    return;
  }
  const TreeLine line = parent.add(label);
  for (const ast::SortKey& key : keys) {
    print(
        line.add(key.descending ? "Descending" : "Ascending", key.nulls_first ? "nulls first" : "nulls last"),
        *key.expression);
  }
}

std::string bound_text(const ast::FrameBound& bound) {
  using Kind = ast::FrameBound::Kind;
  const std::string_view label =
      label_of(bound.kind, "unbounded preceding|preceding|current row|following|unbounded following");
  const bool counted = bound.kind == Kind::preceding || bound.kind == Kind::following;
  return counted ? fmt::format("{} {}", bound.amount, label) : std::string(label);
}

void print_window(TreeLine line, const ast::Window& window) {
  line.add_if(!window.base.empty(), "Base", window.base.text);
  print(line, "PartitionBy", window.partition_by);
  print_keys(line, "OrderBy", window.order_by);
  if (window.frame) {
    line.add(label_of(window.frame->unit, "Rows|Range"),
             bound_text(window.frame->start) + " to " + bound_text(window.frame->end));
  }
}

void print_node(TreeLine parent, const ast::Literal& literal) {
  const std::string_view kind =
      label_of(literal.kind,
               "Null|Boolean|Integer|Tinyint|Smallint|Bigint|Decimal|Double|String|Date|Timestamp|"
               "TimestampLocal|IntervalYearMonth|IntervalDayTime");
  if (literal.kind == ast::LiteralKind::null) {
    parent.add(kind);
  } else {
    parent.add(kind, literal.kind >= ast::LiteralKind::string ? quoted(literal.text) : literal.text);
  }
}

void print_node(TreeLine parent, const ast::ColumnRef& column) {
  parent.add("Column", text_of(column.parts, "."));
}

void print_node(TreeLine parent, const ast::FieldAccess& access) {
  print(parent.add("Field", access.field.text), *access.operand);
}

void print_node(TreeLine parent, const ast::Star& star) {
  parent.add("AllColumns", text_of(star.qualifier, "."));
}

void print_node(TreeLine parent, const ast::Call& call) {
  const TreeLine line =
      parent.add("Call", call.name + (call.distinct ? " distinct" : "") + (call.star ? " *" : ""));
  for (const ast::ExpressionPtr& argument : call.arguments) {
    print(line, *argument);
  }
  if (call.window) {
    print_window(line.add("Over"), *call.window);
  }
}

void print_node(TreeLine parent, const ast::Cast& cast) {
  print(parent.add("Cast", cast.type.name()), *cast.operand);
}

void print_node(TreeLine parent, const ast::Subquery& subquery) {
  const TreeLine line = parent.add("Subquery", label_of(subquery.kind, "scalar|exists|in"));
  if (subquery.operand) {
    print(line, *subquery.operand);
  }
  print(line, *subquery.query);
}

void print_sample(TreeLine parent, const ast::TableSample& sample) {
  using Kind = ast::TableSample::Kind;
  if (sample.kind == Kind::bucket) {
    print(parent.add("Sample", fmt::format("bucket {} out of {}", sample.bucket, sample.bucket_count)), "On",
          sample.on);
  } else if (sample.kind == Kind::percent) {
    parent.add("Sample", fmt::format("{} percent", sample.percent));
  } else {
    parent.add("Sample", fmt::format("{} {}", sample.amount, sample.kind == Kind::rows ? "rows" : "bytes"));
  }
}

void print_node(TreeLine parent, const ast::NamedTable& table) {
  const TreeLine line = parent.add("Table", text_of(table.name));
  line.add_if(!table.alias.empty(), "Alias", table.alias.text);
  print(line, table.properties);
  if (table.sample) {
    print_sample(line, *table.sample);
  }
}

void print_node(TreeLine parent, const ast::DerivedTable& table) {
  const TreeLine line = parent.add("DerivedTable", table.alias.text);
  print(line, "Columns", table.columns);
  print(line, *table.query);
}

void print_node(TreeLine parent, const ast::Join& join) {
  const TreeLine line =
      parent.add("Join", label_of(join.kind, "inner|cross|left outer|right outer|full outer|left semi"));
  print(line, *join.left);
  print(line, *join.right);
  print(line, "On", join.condition);
  print(line, "Using", join.using_columns);
}

void print_node(TreeLine parent, const ast::LateralView& view) {
  const TreeLine line = parent.add(view.outer ? "OuterLateralView" : "LateralView", view.alias.text);
  print(line, *view.input);
  print(line, *view.function);
  print(line, "Columns", view.columns);
}

void print_transform(TreeLine parent, const ast::Transform& transform) {
  const TreeLine line = parent.add("Transform", quoted(transform.command));
  const TreeLine input = line.add("Input");
  print(input, "Values", transform.inputs);
  print(input, transform.input_format);
  input.add_text("RecordWriter", transform.record_writer);
  const TreeLine output = line.add("Output");
  print(output, "Columns", transform.outputs);
  print(output, transform.output_format);
  output.add_text("RecordReader", transform.record_reader);
}

void print_group_by(TreeLine parent, const ast::GroupBy& group_by) {
  const TreeLine line = parent.add("GroupBy", label_of(group_by.kind, "|rollup|cube|grouping sets"));
  for (const ast::ExpressionPtr& key : group_by.keys) {
    print(line, *key);
  }
  for (const ast::Expressions& set : group_by.sets) {
    line.add_if(set.empty(), "Set");
    print(line, "Set", set);
  }
}

void print_node(TreeLine parent, const ast::Select& select) {
  const TreeLine line = parent.add("Select", select.distinct ? "distinct" : "");
  for (const ast::Hint& hint : select.hints) {
    line.add("Hint", hint.name + "(" + join(hint.arguments, ", ") + ")");
  }
  for (const ast::SelectItem& item : select.items) {
    print(item.aliases.empty() ? line : line.add("As", text_of(item.aliases)), *item.expression);
  }
  if (select.transform) {
    print_transform(line, *select.transform);
  }
  if (select.from) {
    print(parent.add("From"), *select.from);
  }
  print(parent, "Where", select.where);
  if (select.group_by) {
    print_group_by(parent, *select.group_by);
  }
  print(parent, "Having", select.having);
  for (const ast::NamedWindow& named : select.windows) {
    print_window(parent.add("Window", named.name.text), named.window);
  }
  print(parent, "Qualify", select.qualify);
}

void print_node(TreeLine parent, const ast::SetOperation& operation) {
  const TreeLine line =
      parent.add(label_of(operation.kind, "Union|Intersect|Except"), operation.all ? "all" : "distinct");
  for (const ast::QueryPtr& operand : operation.operands) {
    print(line, *operand);
  }
}

void print_node(TreeLine parent, const ast::Values& values) {
  const TreeLine line = parent.add("Values");
  for (const ast::Expressions& row : values.rows) {
    print(line, "Row", row);
  }
}

void print_node(TreeLine parent, const ast::QueryPtr& query) {
  print(parent, *query);
}

void print_node(TreeLine parent, const ast::DelimitedFormat& format) {
  const TreeLine line = parent.add("RowFormat", "delimited");
  line.add_text("Fields", format.fields);
  line.add_text("Escape", format.escape);
  line.add_text("CollectionItems", format.collection_items);
  line.add_text("MapKeys", format.map_keys);
  line.add_text("Lines", format.lines);
  line.add_text("Null", format.null_text);
}

void print_node(TreeLine parent, const ast::SerDeFormat& format) {
  print(parent.add("RowFormat", quoted(format.class_name)), format.properties);
}

template <class Variant>
void print_alternative(TreeLine parent, const Variant& variant) {
  std::visit([&](const auto& node) { print_node(parent, node); }, variant);
}

}  // namespace

TreeLine TreeLine::add(std::string_view label, std::string_view detail) const {
  out_->append(2 * depth_, ' ').append(label).append(detail.empty() ? "" : " ").append(detail).append("\n");
  TreeLine child = *this;
  ++child.depth_;
  return child;
}

void TreeLine::add_if(bool condition, std::string_view label, std::string_view detail) const {
  if (condition) {
    add(label, detail);
  }
}

void TreeLine::add_text(std::string_view label, const std::optional<std::string>& text) const {
  if (text) {
    add(label, quoted(*text));
  }
}

std::string text_of(const ast::TableName& name) {
  return name.database.empty() || name.name.empty() ? name.database + name.name
                                                    : name.database + "." + name.name;
}

std::string text_of(const ast::Names& names, std::string_view separator) {
  std::vector<std::string> texts;
  for (const ast::Name& name : names) {
    texts.push_back(name.text);
  }
  return join(texts, separator);
}

void print(TreeLine parent, const ast::Expression& expression) {
  print_alternative(parent, expression.node);
}

void print(TreeLine parent, const ast::TableRef& table) {
  print_alternative(parent, table.node);
}

void print(TreeLine parent, const ast::Query& query) {
  const TreeLine line = parent.add("Query");
  print(line, query.with);
  print_alternative(line, query.body);
  print_keys(line, "OrderBy", query.order_by);
  print(line, "ClusterBy", query.cluster_by);
  print(line, "DistributeBy", query.distribute_by);
  print_keys(line, "SortBy", query.sort_by);
  if (query.limit) {
    line.add("Limit", std::to_string(query.limit->count))
        .add_if(query.limit->offset > 0, "Offset", std::to_string(query.limit->offset));
  }
}

void print(TreeLine parent, const ast::CommonTables& tables) {
  for (const ast::CommonTable& table : tables) {
    const TreeLine line = parent.add("With", table.name.text);
    print(line, "Columns", table.columns);
    print(line, *table.query);
  }
}

void print(TreeLine parent, const ast::PartitionSpec& partition) {
  for (const ast::PartitionValue& value : partition) {
    if (value.value) {
      print(parent.add("Partition", value.column.text + " " + value.comparison), *value.value);
    } else {
      parent.add("Partition", value.column.text);
    }
  }
}

void print(TreeLine parent, const ast::Properties& properties) {
  for (const ast::Property& property : properties) {
    parent.add("Property", quoted(property.key) + " = " + quoted(property.value));
  }
}

void print(TreeLine parent, const std::optional<ast::RowFormat>& format) {
  if (format) {
    print_alternative(parent, format->node);
  }
}

void print(TreeLine parent, const std::optional<ast::FileFormat>& format) {
  if (!format) {
    return;
  }
  const TreeLine line = parent.add("FileFormat", format->name + format->storage_handler);
  line.add_if(!format->input_format.empty(), "InputFormat", format->input_format);
  line.add_if(!format->output_format.empty(), "OutputFormat", format->output_format);
  print(line, format->handler_properties);
}

void print(TreeLine parent, std::string_view label, const ast::ExpressionPtr& expression) {
  if (expression) {
    print(parent.add(label), *expression);
  }
}

void print(TreeLine parent, std::string_view label, const ast::Expressions& expressions) {
  if (expressions.empty()) {
    return;
  }
  const TreeLine line = parent.add(label);
  for (const ast::ExpressionPtr& expression : expressions) {
    print(line, *expression);
  }
}

void print(TreeLine parent, std::string_view label, const ast::Names& names) {
  parent.add_if(!names.empty(), label, text_of(names));
}

void print(TreeLine parent, std::string_view label, const ast::ColumnDefinitions& columns) {
  if (columns.empty()) {
    return;
  }
  const TreeLine line = parent.add(label);
  for (const ast::ColumnDefinition& column : columns) {
    line.add(column.name.text, column.type.name()).add_text("Comment", column.comment);
  }
}

}  // namespace hq::syntax
