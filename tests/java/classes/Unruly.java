package example;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;

/** unruly(deed, text) does what a class should not. */
@UDFType(deterministic = false)
public class Unruly extends UDF {
  private static final String PROCESS = ManagementFactory.getRuntimeMXBean().getName().split("@")[0];
  private static Thread owner;
  private static final StringBuilder SHARED = new StringBuilder();

  public String evaluate(String deed, String text) throws Exception {
    switch (deed) {
      case "throw":
        throw new IllegalStateException(text);
      case "exit":
        System.exit(7);
        return text;
      case "print":
        System.out.println("out " + text);
        System.err.println("err " + text);
        new FileOutputStream(FileDescriptor.out).write(new byte[200_000]);
        return text + System.in.read();
      case "dawdle":
        Thread.sleep(250);
        return text;
      case "wait":
        // Says who waits in the file `text`, until that is removed.
        Files.write(Paths.get(text + ".new"), PROCESS.getBytes());
        Files.move(Paths.get(text + ".new"), Paths.get(text), StandardCopyOption.ATOMIC_MOVE);
        while (Files.exists(Paths.get(text))) {
          Thread.sleep(20);
        }
        return "released";
      case "share":
        owner = owner == null ? Thread.currentThread() : owner;
        SHARED.setLength(0);
        return owner == Thread.currentThread() ? SHARED.append(text).toString() : "another thread was here";
      case "hoard":
        return "" + new long[1 << 28].length;
      default:
        return PROCESS;
    }
  }
}
