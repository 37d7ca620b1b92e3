package example;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Records such as `level=warn ms=12`, of strings and ints. The property `keys` stands in for declared columns. */
public class Pairs extends AbstractSerDe {
  private List<String> names;
  private List<TypeInfo> types;
  private String separator;
  private boolean isBinary;

  @Override
  public void initialize(Configuration configuration, Properties table) {
    names = Arrays.asList(table.getProperty("keys", table.getProperty("columns")).split(","));
    types = TypeInfoUtils.getTypeInfosFromTypeString(
        table.containsKey("keys") ? table.getProperty("keys").replaceAll("\\w+", "string")
            : table.getProperty("columns.types"));
    separator = table.getProperty("separator", " ");
    isBinary = table.containsKey("binary");
  }

  @Override
  public ObjectInspector getObjectInspector() {
    return TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(TypeInfoFactory.getStructTypeInfo(names, types));
  }

  @Override
  public Object deserialize(Writable record) throws SerDeException {
    String text =
        isBinary ? new String(((BytesWritable) record).copyBytes(), StandardCharsets.UTF_8) : ((Text) record).toString();
    if (text.isEmpty()) {
      return null;
    }
    Object[] row = new Object[names.size()];
    for (String pair : text.split(separator)) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2) {
        throw new SerDeException("no pair: " + pair);
      }
      int place = names.indexOf(parts[0]);
      if (place >= 0) {
        row[place] = types.get(place).equals(TypeInfoFactory.intTypeInfo) ? Integer.valueOf(parts[1]) : parts[1];
      }
    }
    return row;
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return isBinary ? BytesWritable.class : Text.class;
  }

  @Override
  public Writable serialize(Object row, ObjectInspector inspector) {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    List<String> pairs = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      StructField field = struct.getAllStructFieldRefs().get(i);
      Object value = ((PrimitiveObjectInspector) field.getFieldObjectInspector())
          .getPrimitiveJavaObject(struct.getStructFieldData(row, field));
      if (value != null) {
        pairs.add(names.get(i) + "=" + value);
      }
    }
    String text = String.join(separator, pairs);
    return isBinary ? new BytesWritable(text.getBytes(StandardCharsets.UTF_8)) : new Text(text);
  }

  @Override
  public SerDeStats getSerDeStats() {
    return null;
  }
}
