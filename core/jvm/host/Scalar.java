package hq;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFReflect;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** A UDF or a GenericUDF. */
final class Scalar extends Instance {
  private final Arguments arguments;
  private final GenericUDF.DeferredObject[] deferred;
  private final GenericUDF function;
  private final Writers.Writer writer;
  /** As in Hive, a function that says what its result is when it is initialized is never evaluated. */
  private final ConstantObjectInspector constant;
  private final Output results = new Output();

  Scalar(UserClass source, Arguments arguments, Output out) throws Exception {
    super(source);
    this.arguments = arguments;
    deferred = new GenericUDF.DeferredObject[arguments.values.length];
    Arrays.setAll(deferred, Argument::new);

    Object user = source.instantiate();
    function = user instanceof UDF ? new PlainUdf((UDF) user) : (GenericUDF) user;
    source.surroundings().prepare(user, GenericUDF.class, context -> function.configure(context));
    ObjectInspector result = function.initialize(arguments.inspectors());
    if (function instanceof GenericUDFReflect) {
      checkReflectedMethod();
    }
    linkRequiredFiles();
    Types.write(Types.of(result), out);
    writer = Writers.of(result);
    boolean isConstant = result instanceof ConstantObjectInspector && Functions.isDeterministic(user.getClass());
    constant = isConstant ? (ConstantObjectInspector) result : null;
  }

  @Override
  void call(Input in, Output out, Lane lane) throws Exception {
    int rows = in.getInt();
    arguments.startBatch(in);
    results.clear();
    for (int row = 0; row < rows; row++) {
      lane.reach(row);
      arguments.nextRow();
      writer.write(constant != null ? constant.getWritableConstantValue() : function.evaluate(deferred), results);
    }
    out.putColumn(results);
  }

  @Override
  void close() throws IOException {
    function.close();
  }

  /** Hive would notice these mistakes only at the first row. */
  private void checkReflectedMethod() {
    Object owner = arguments.constant(0);
    Object method = arguments.constant(1);
    if (owner == null || method == null) {
      return;
    }
    try {
      Class<?> loaded = Class.forName(owner.toString(), false, source.loader);
      int count = arguments.values.length - 2;
      if (Arrays.stream(loaded.getMethods())
          .noneMatch(one -> one.getName().equals(method.toString()) && one.getParameterCount() == count)) {
        throw Refusal.of(owner.toString(), "has no public method " + method + " with " + count + " parameter(s)");
      }
    } catch (ClassNotFoundException e) {
      throw Refusal.of(owner.toString(), "is " + source.notFound());
    }
  }

  private void linkRequiredFiles() throws IOException {
    String[] required = function.getRequiredFiles();
    for (int i = 0; required != null && i < required.length; i++) {
      File file = new File(required[i].replaceFirst("^file:", ""));
      Path link = Paths.get(file.getName());
      synchronized (Scalar.class) {
        if (file.isAbsolute() && !Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
          Files.createSymbolicLink(link, file.toPath());
        }
      }
    }
  }

  private final class Argument implements GenericUDF.DeferredObject {
    private final int index;

    Argument(int index) {
      this.index = index;
    }

    @Override
    public void prepare(int version) {}

    @Override
    public Object get() {
      return arguments.values[index];
    }
  }
}
