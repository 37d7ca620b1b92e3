package example;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;

/** Gives its argument back, as Java's objects instead of Writables. */
public class Copy extends GenericUDF {
  private ObjectInspector input;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) {
    input = arguments[0];
    return ObjectInspectorUtils.getStandardObjectInspector(input, ObjectInspectorCopyOption.JAVA);
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    return ObjectInspectorUtils.copyToStandardObject(arguments[0].get(), input, ObjectInspectorCopyOption.JAVA);
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("copy", children);
  }
}
