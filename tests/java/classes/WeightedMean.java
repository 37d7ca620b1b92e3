package example;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

public class WeightedMean extends AbstractGenericUDAFResolver {
  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] types) throws SemanticException {
    if (types.length != 2 || !(types[0] instanceof PrimitiveTypeInfo)) {
      throw new UDFArgumentTypeException(0, "a value and a weight, please");
    }
    return new Evaluator();
  }

  static class Sums extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    double weighted;
    double weights;
  }

  public static class Evaluator extends GenericUDAFEvaluator {
    private ObjectInspector[] inputs;

    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] arguments) throws HiveException {
      super.init(mode, arguments);
      inputs = arguments;
      ObjectInspector number = PrimitiveObjectInspectorFactory.javaDoubleObjectInspector;
      return mode == Mode.FINAL || mode == Mode.COMPLETE ? number : ObjectInspectorFactory
          .getStandardStructObjectInspector(Arrays.asList("weighted", "weights"), Arrays.asList(number, number));
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Sums();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      ((Sums) buffer).weighted = 0;
      ((Sums) buffer).weights = 0;
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] arguments) {
      if (arguments[0] != null && arguments[1] != null) {
        ((Sums) buffer).weighted += number(arguments[0], inputs[0]) * number(arguments[1], inputs[1]);
        ((Sums) buffer).weights += number(arguments[1], inputs[1]);
      }
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      return new Object[] {((Sums) buffer).weighted, ((Sums) buffer).weights};
    }

    @Override
    public void merge(AggregationBuffer buffer, Object partial) {
      ((Sums) buffer).weighted += field(partial, "weighted");
      ((Sums) buffer).weights += field(partial, "weights");
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      Sums sums = (Sums) buffer;
      return sums.weights == 0 ? null : sums.weighted / sums.weights;
    }

    private double field(Object partial, String name) {
      StructObjectInspector struct = (StructObjectInspector) inputs[0];
      StructField field = struct.getStructFieldRef(name);
      return number(struct.getStructFieldData(partial, field), field.getFieldObjectInspector());
    }

    private static double number(Object value, ObjectInspector inspector) {
      return PrimitiveObjectInspectorUtils.getDouble(value, (PrimitiveObjectInspector) inspector);
    }
  }
}
