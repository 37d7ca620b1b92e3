package example;

import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/** Gives its argument's type and value, as Java sees them. */
public class Inspect extends GenericUDF {
  private ObjectInspector input;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments.length != 1) {
      throw new UDFArgumentLengthException("one argument, please");
    }
    input = arguments[0];
    return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    boolean isConstant = input instanceof ConstantObjectInspector;
    Object value = isConstant ? ((ConstantObjectInspector) input).getWritableConstantValue() : arguments[0].get();
    return (isConstant ? "constant " : "") + input.getTypeName() + " " + SerDeUtils.getJSONString(value, input);
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("inspect", children);
  }
}
