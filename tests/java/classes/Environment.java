package example;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.TimeZone;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;

/** environment(where, name) looks for a file, a resource or a setting. */
public class Environment extends GenericUDF {
  private MapredContext context;

  @Override
  public void configure(MapredContext given) {
    context = given;
  }

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) {
    return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    String name = arguments[1].get().toString();
    try {
      switch (arguments[0].get().toString()) {
        case "file":
          return firstLine(new FileInputStream("./" + name));
        case "resource":
          return firstLine(getClass().getResourceAsStream("/" + name));
        case "job":
          return context.getJobConf().get(name);
        case "session":
          return SessionState.get().getConf().get(name);
        default:
          return TimeZone.getDefault().getID();
      }
    } catch (IOException e) {
      throw new HiveException(e);
    }
  }

  private static String firstLine(InputStream stream) throws IOException {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(stream, "UTF-8"))) {
      return lines.readLine();
    }
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("environment", children);
  }
}
