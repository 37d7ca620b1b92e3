package hq;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.DefaultUDFMethodResolver;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFUtils.ConversionHelper;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.ObjectInspectorOptions;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** A UDF as a GenericUDF. Hive's own bridge would start most of Hive, and put whole rows into its messages. */
final class PlainUdf extends GenericUDF {
  private final UDF user;
  private Method method;
  private ConversionHelper conversion;
  private Object[] values;

  PlainUdf(UDF user) {
    this.user = user;
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    List<TypeInfo> types = new ArrayList<>();
    for (ObjectInspector argument : arguments) {
      types.add(Types.of(argument));
    }
    method = exactMethod(types);
    if (method == null) {
      method = user.getResolver().getEvalMethod(types);
    }
    method.setAccessible(true);
    conversion = new ConversionHelper(method, arguments);
    values = new Object[arguments.length];
    return ObjectInspectorFactory.getReflectionObjectInspector(method.getGenericReturnType(), ObjectInspectorOptions.JAVA);
  }

  /** Spares the usual call Hive's resolver, which first loads every built-in function. */
  private Method exactMethod(List<TypeInfo> types) {
    if (user.getResolver().getClass() != DefaultUDFMethodResolver.class) {
      return null;
    }
    List<Method> exact = new ArrayList<>();
    for (Method candidate : user.getClass().getMethods()) {
      if (candidate.getName().equals("evaluate")
          && types.equals(TypeInfoUtils.getParameterTypeInfos(candidate, types.size()))) {
        exact.add(candidate);
      }
    }
    return exact.size() == 1 ? exact.get(0) : null;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    for (int i = 0; i < values.length; i++) {
      values[i] = arguments[i].get();
    }
    Object[] converted = conversion.convertIfNecessary(values);
    try {
      return method.invoke(user, converted);
    } catch (InvocationTargetException e) {
      throw new Failure.Wrapper(e.getCause());
    } catch (IllegalAccessException | IllegalArgumentException e) {
      for (int i = 0; i < converted.length; i++) {
        if (converted[i] == null && method.getParameterTypes()[i].isPrimitive()) {
          throw new Refusal("cannot take NULL as argument " + (i + 1) + ", a Java " + method.getParameterTypes()[i]);
        }
      }
      throw new Failure.Wrapper(e);
    }
  }

  @Override
  public String[] getRequiredFiles() {
    return user.getRequiredFiles();
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString(user.getClass().getName(), children);
  }
}
