package example;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;

/** A row for each word; with a second argument also one for their count, at the end. */
public class Words extends GenericUDTF {
  private final Object[] row = new Object[2];
  private StringObjectInspector input;
  private boolean counts;
  private int total;

  @Override
  public StructObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (!(arguments[0] instanceof StringObjectInspector)) {
      throw new UDFArgumentTypeException(0, "words come from a string");
    }
    input = (StringObjectInspector) arguments[0];
    counts = arguments.length > 1;
    return ObjectInspectorFactory.getStandardStructObjectInspector(Arrays.asList("place", "word"), Arrays.asList(
        PrimitiveObjectInspectorFactory.javaIntObjectInspector,
        PrimitiveObjectInspectorFactory.javaStringObjectInspector));
  }

  @Override
  public void process(Object[] arguments) throws HiveException {
    String text = input.getPrimitiveJavaObject(arguments[0]);
    int place = 0;
    for (String word : text == null ? new String[0] : text.split(" ")) {
      row[0] = place++;
      row[1] = word;
      forward(row);
      total++;
    }
  }

  @Override
  public void close() throws HiveException {
    if (counts) {
      forward(new Object[] {total, "total"});
    }
  }
}
