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
    return isUnion() ? input : ObjectInspectorUtils.getStandardObjectInspector(input, ObjectInspectorCopyOption.JAVA);
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    Object value = arguments[0].get();
    return isUnion() ? value : ObjectInspectorUtils.copyToStandardObject(value, input, ObjectInspectorCopyOption.JAVA);
  }

  /** Hive's copy of a union loses the tag. */
  private boolean isUnion() {
    return input.getCategory() == ObjectInspector.Category.UNION;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("copy", children);
  }
}
