package hq;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.Serializer;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.thrift.ThriftDeserializer;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;

/** A SerDe that either reads or writes. hq deals with the files, and passes their records. */
final class Records extends Instance {
  private enum Use { DESCRIBE, READ, WRITE }

  private final StructTypeInfo columns;
  private final Use use;
  private final Deserializer deserializer;
  private final StructObjectInspector inspector;
  private final Rows rows = new Rows();
  private Serializer serializer;

  /** Writes the SerDe's columns, and whether its records are text. */
  Records(UserClass source, Input in, Output out) throws Exception {
    super(source);
    columns = (StructTypeInfo) Types.read(in);
    Properties properties = tableProperties(in);
    use = Use.values()[in.getByte()];
    Object user = source.instantiate();
    if (!(user instanceof Deserializer)) {
      throw new Refusal("is no SerDe: it must extend AbstractSerDe");
    }
    deserializer = (Deserializer) user;
    if (user instanceof ThriftDeserializer) {
      serializer = new ThriftSerializer(source, properties);
    } else if (user instanceof Serializer) {
      serializer = (Serializer) user;
    }
    source.surroundings().prepare(user, Object.class, context -> {});
    SerDeUtils.initializeSerDe(deserializer, source.surroundings().configuration(), properties, null);
    if (!(deserializer.getObjectInspector() instanceof StructObjectInspector)) {
      throw new Refusal("must describe its rows by a StructObjectInspector");
    }
    inspector = (StructObjectInspector) deserializer.getObjectInspector();
    if (use == Use.WRITE && serializer == null) {
      throw new Refusal("can only read");
    }
    for (int left = in.getInt(); left > 0; left--) {
      addColumn(in.getInt());
    }
    Types.write(Types.of(inspector), out);
    out.putFlag(use == Use.WRITE && serializer.getSerializedClass() != BytesWritable.class);
  }

  @Override
  void call(Input in, Output out, Lane lane) throws Exception {
    rows.clear();
    if (use == Use.READ) {
      read(in, lane);
      rows.writeTo(out);
    } else {
      write(in, out, lane);
    }
  }

  private void read(Input in, Lane lane) throws Exception {
    boolean areText = in.getFlag();
    int count = in.getInt();
    for (int row = 0; row < count; row++) {
      lane.reach(row);
      rows.add(deserializer.deserialize(areText ? in.getText() : new BytesWritable(in.getBytes())));
    }
  }

  private void write(Input in, Output out, Lane lane) throws Exception {
    int count = in.getInt();
    ObjectInspector rowInspector = Types.inspector(columns);
    List<Readers.Reader> readers = new ArrayList<>();
    List<Input> inputs = new ArrayList<>();
    for (TypeInfo type : Types.partsOf(columns)) {
      readers.add(Readers.of(type));
      inputs.add(in.getColumn());
    }
    for (int row = 0; row < count; row++) {
      lane.reach(row);
      List<Object> fields = new ArrayList<>(readers.size());
      for (int i = 0; i < readers.size(); i++) {
        fields.add(readers.get(i).read(inputs.get(i)));
      }
      Object record = serializer.serialize(fields, rowInspector);
      if (!(record instanceof Text || record instanceof BytesWritable)) {
        String given = record == null ? "null" : "a " + record.getClass().getName();
        throw new Refusal("gave " + given + " for a row, where the table's files take a Text or a BytesWritable");
      }
      Writers.bytes(record, out);
    }
  }

  /** The SerDe's field is the one of the same name; or, where the table has only renamed it, in the same place. */
  private void addColumn(int place) {
    List<StructField> fields = new ArrayList<>(inspector.getAllStructFieldRefs());
    List<String> names = columns.getAllStructFieldNames();
    StructField field = fields.stream().filter(one -> one.getFieldName().equalsIgnoreCase(names.get(place))).findFirst()
        .orElse(fields.size() == names.size() ? fields.get(place) : null);
    if (field == null) {
      throw new Refusal("has no field " + names.get(place) + ". ALTER TABLE ... SET SERDE takes its columns anew");
    }
    Writers.Writer writer = Writers.as(Types.partsOf(columns).get(place), field.getFieldObjectInspector());
    rows.addColumn((row, out) -> writer.write(row == null ? null : inspector.getStructFieldData(row, field), out));
  }

  private Properties tableProperties(Input in) {
    Properties properties = new Properties();
    properties.putAll(in.getProperties());
    List<String> names = columns.getAllStructFieldNames();
    properties.setProperty("columns", String.join(",", names));
    properties.setProperty("column.name.delimiter", ",");
    properties.setProperty("columns.comments", names.stream().map(name -> "").collect(Collectors.joining("\0")));
    properties.setProperty(
        "columns.types", Types.partsOf(columns).stream().map(TypeInfo::getTypeName).collect(Collectors.joining(":")));
    return properties;
  }
}
