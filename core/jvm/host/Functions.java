package hq;

import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Tells the kinds of function apart. */
final class Functions {
  private enum Kind { SCALAR, AGGREGATE, TABLE }

  private Functions() {}

  static void inspect(UserClass source, Output out) {
    Class<?> loaded = source.load();
    Description description = loaded.getAnnotation(Description.class);
    out.putByte(kindOf(loaded).ordinal()).putFlag(isDeterministic(loaded));
    out.putText(description == null ? "" : description.value());
    out.putText(description == null ? "" : description.extended());
  }

  static boolean isDeterministic(Class<?> loaded) {
    UDFType type = loaded.getAnnotation(UDFType.class);
    return type == null || (type.deterministic() && !type.stateful());
  }

  /** Writes the type of the result. */
  static Instance open(UserClass source, Input in, Output out) throws Exception {
    Arguments arguments = new Arguments(in);
    source.argumentText =
        arguments.types.stream().map(TypeInfo::getTypeName).collect(Collectors.joining(", ", "the arguments (", ")"));
    try {
      return open(source, arguments, out);
    } catch (NullPointerException e) {
      // Perhaps another class has asked for the session on its behalf.
      if (!source.surroundings().startSession()) {
        throw e;
      }
      return open(source, arguments, out);
    }
  }

  private static Instance open(UserClass source, Arguments arguments, Output out) throws Exception {
    switch (kindOf(source.load())) {
      case SCALAR:
        return new Scalar(source, arguments, out);
      case AGGREGATE:
        return new Aggregate(source, arguments, out);
      default:
        return new Table(source, arguments, out);
    }
  }

  private static Kind kindOf(Class<?> loaded) {
    if (UDF.class.isAssignableFrom(loaded) || GenericUDF.class.isAssignableFrom(loaded)) {
      return Kind.SCALAR;
    }
    if (GenericUDTF.class.isAssignableFrom(loaded)) {
      return Kind.TABLE;
    }
    if (GenericUDAFResolver.class.isAssignableFrom(loaded) || GenericUDAFEvaluator.class.isAssignableFrom(loaded)
        || UDAF.class.isAssignableFrom(loaded)) {
      return Kind.AGGREGATE;
    }
    throw new Refusal(
        "is no function: it must be a UDF, GenericUDF, GenericUDTF, GenericUDAFResolver, GenericUDAFEvaluator or UDAF");
  }
}
