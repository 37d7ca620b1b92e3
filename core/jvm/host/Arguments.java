package hq;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The arguments of one call in a statement, a row at a time. Constants come once, and the others with each batch. */
final class Arguments {
  final List<TypeInfo> types = new ArrayList<>();
  /** Those of the current row. */
  final Object[] values;

  private final ObjectInspector[] inspectors;
  /** Null for a constant. */
  private final Readers.Reader[] readers;
  private final Object[] constants;
  private final Input[] columns;

  Arguments(Input in) throws ReflectiveOperationException {
    int count = in.getInt();
    values = new Object[count];
    inspectors = new ObjectInspector[count];
    readers = new Readers.Reader[count];
    constants = new Object[count];
    columns = new Input[count];
    for (int i = 0; i < count; i++) {
      TypeInfo type = Types.read(in);
      types.add(type);
      inspectors[i] = Types.inspector(type);
      if (!in.getFlag()) {
        readers[i] = Readers.of(type);
        continue;
      }
      constants[i] = Readers.of(type).read(in.getColumn());
      if (ObjectInspectorUtils.supportsConstantObjectInspector(inspectors[i])) {
        inspectors[i] = ObjectInspectorUtils.getConstantObjectInspector(inspectors[i], constants[i]);
      }
    }
  }

  ObjectInspector[] inspectors() {
    return inspectors.clone();
  }

  /** Null unless the argument is a constant. */
  Object constant(int index) {
    return index < constants.length ? constants[index] : null;
  }

  void startBatch(Input in) {
    for (int i = 0; i < columns.length; i++) {
      columns[i] = readers[i] == null ? null : in.getColumn();
    }
  }

  Object[] nextRow() throws ReflectiveOperationException {
    for (int i = 0; i < values.length; i++) {
      values[i] = readers[i] == null ? constants[i] : readers[i].read(columns[i]);
    }
    return values;
  }
}
