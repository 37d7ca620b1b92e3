package hq;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver2;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.BytesWritable;

/**
 * A GenericUDAFEvaluator, with the buffers of several tables of groups. Partial results travel as LazyBinary, as they
 * do between Hive's tasks: some evaluators cast what they merge to its classes.
 */
final class Aggregate extends Instance {
  /** The modes, in the order of hq's. */
  private static final Mode[] MODES = {Mode.PARTIAL1, Mode.FINAL, Mode.COMPLETE};

  private final Arguments arguments;
  private final Map<Mode, Step> steps = new EnumMap<>(Mode.class);
  private final Map<Integer, List<AggregationBuffer>> tables = new HashMap<>();
  private final Output results = new Output();
  private final TypeInfo resultType;

  private LazyBinarySerDe partials;
  private StructObjectInspector partialRow;
  private StructField partialField;

  private static final class Step {
    GenericUDAFEvaluator evaluator;
    ObjectInspector result;
    Writers.Writer writer;
  }

  Aggregate(UserClass source, Arguments arguments, Output out) throws Exception {
    super(source);
    this.arguments = arguments;
    resultType = Types.of(step(Mode.COMPLETE).result);
    Types.write(resultType, out);
  }

  @Override
  void call(Input in, Output out, Lane lane) throws Exception {
    for (int left = in.getInt(); left > 0; left--) {
      tables.remove(in.getInt());
    }
    List<AggregationBuffer> buffers = tables.computeIfAbsent(in.getInt(), id -> new ArrayList<>());
    Mode mode = MODES[in.getByte()];
    Step step = step(mode);
    boolean takesRows = in.getFlag();
    int rows = in.getInt();
    if (takesRows) {
      take(step.evaluator, mode == Mode.FINAL, buffers, rows, in, lane);
      return;
    }
    int first = in.getInt();
    results.clear();
    for (int row = 0; row < rows; row++) {
      lane.reach(row);
      step.writer.write(step.evaluator.evaluate(buffer(step.evaluator, buffers, first + row)), results);
    }
    out.putColumn(results);
  }

  @Override
  void close() throws Exception {
    for (Step step : steps.values()) {
      step.evaluator.close();
    }
  }

  private void take(GenericUDAFEvaluator evaluator, boolean merges, List<AggregationBuffer> buffers, int rows, Input in,
      Lane lane) throws Exception {
    Input groups = in.getColumn();
    Input merged = merges ? in.getColumn() : null;
    if (!merges) {
      arguments.startBatch(in);
    }
    for (int row = 0; row < rows; row++) {
      lane.reach(row);
      AggregationBuffer buffer = buffer(evaluator, buffers, groups.getInt());
      if (!merges) {
        evaluator.aggregate(buffer, arguments.nextRow());
      } else if (merged.getFlag()) {
        Object partial = partials.deserialize(new BytesWritable(merged.getBytes()));
        evaluator.aggregate(buffer, new Object[] {partialRow.getStructFieldData(partial, partialField)});
      }
    }
  }

  private static AggregationBuffer buffer(GenericUDAFEvaluator evaluator, List<AggregationBuffer> buffers, int group)
      throws Exception {
    while (buffers.size() <= group) {
      buffers.add(evaluator.getNewAggregationBuffer());
    }
    return buffers.get(group);
  }

  private Step step(Mode mode) throws Exception {
    Step step = steps.get(mode);
    if (step != null) {
      return step;
    }
    ObjectInspector[] inputs = arguments.inspectors();
    if (mode == Mode.FINAL) {
      step(Mode.PARTIAL1);
      inputs = new ObjectInspector[] {partialField.getFieldObjectInspector()};
    }
    GenericUDAFEvaluator evaluator = newEvaluator();
    source.surroundings().prepare(evaluator, GenericUDAFEvaluator.class, context -> evaluator.configure(context));
    step = new Step();
    step.evaluator = evaluator;
    step.result = evaluator.init(mode, inputs);
    step.writer = mode == Mode.PARTIAL1 ? partialWriter(step.result)
        : mode == Mode.FINAL ? Writers.as(resultType, step.result) : Writers.of(step.result);
    steps.put(mode, step);
    return step;
  }

  private GenericUDAFEvaluator newEvaluator() throws Exception {
    Object user = source.instantiate();
    if (user instanceof GenericUDAFEvaluator) {
      return (GenericUDAFEvaluator) user;
    }
    GenericUDAFResolver resolver = user instanceof UDAF ? new GenericUDAFBridge((UDAF) user) : (GenericUDAFResolver) user;
    GenericUDAFEvaluator evaluator = resolver instanceof GenericUDAFResolver2
        ? ((GenericUDAFResolver2) resolver).getEvaluator(
            new SimpleGenericUDAFParameterInfo(arguments.inspectors(), false, false, false))
        : resolver.getEvaluator(arguments.types.toArray(new TypeInfo[0]));
    if (evaluator == null) {
      throw new Refusal("has no evaluator for " + source.argumentText);
    }
    return evaluator;
  }

  private Writers.Writer partialWriter(ObjectInspector partial) throws Exception {
    Properties properties = new Properties();
    properties.setProperty("columns", "partial");
    properties.setProperty("columns.types", Types.of(partial).getTypeName());
    partials = new LazyBinarySerDe();
    partials.initialize(null, properties);
    partialRow = (StructObjectInspector) partials.getObjectInspector();
    partialField = partialRow.getAllStructFieldRefs().get(0);
    ObjectInspector row = ObjectInspectorFactory.getStandardStructObjectInspector(
        Collections.singletonList("partial"), Collections.singletonList(partial));
    return (value, out) -> Writers.bytes(partials.serialize(Collections.singletonList(value), row), out.putFlag(true));
  }
}
