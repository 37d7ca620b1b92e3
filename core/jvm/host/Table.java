package hq;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** A GenericUDTF. A call without rows ends its input. */
final class Table extends Instance {
  private final Arguments arguments;
  private final GenericUDTF function;
  private final Rows rows = new Rows();
  /** For each row that was forwarded, the row that gave it. */
  private final Output sources = new Output();
  private int sourceRow;
  private boolean closed;

  Table(UserClass source, Arguments arguments, Output out) throws Exception {
    super(source);
    this.arguments = arguments;
    function = (GenericUDTF) source.instantiate();
    source.surroundings().prepare(function, GenericUDTF.class, context -> function.configure(context));
    List<String> names = new ArrayList<>();
    while (names.size() < arguments.values.length) {
      names.add("_col" + names.size());
    }
    StructObjectInspector result = function.initialize(
        ObjectInspectorFactory.getStandardStructObjectInspector(names, Arrays.asList(arguments.inspectors())));
    Types.write(Types.of(result), out);
    for (StructField field : result.getAllStructFieldRefs()) {
      rows.addColumn(Writers.field(result, field));
    }
    function.setCollector(this::collect);
  }

  @Override
  void call(Input in, Output out, Lane lane) throws Exception {
    int count = in.getInt();
    rows.clear();
    sources.clear();
    if (count == 0) {
      close();
    } else {
      arguments.startBatch(in);
    }
    for (sourceRow = 0; sourceRow < count; sourceRow++) {
      lane.reach(sourceRow);
      function.process(arguments.nextRow());
    }
    rows.writeTo(out);
    out.putColumn(sources);
  }

  @Override
  void close() throws Exception {
    if (!closed) {
      closed = true;
      function.close();
    }
  }

  private void collect(Object row) {
    try {
      rows.add(row);
    } catch (Exception e) {
      throw new Failure.Wrapper(e);
    }
    sources.putInt(sourceRow);
  }
}
