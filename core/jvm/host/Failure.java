package hq;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;

/** Puts what a class has thrown into words. */
final class Failure {
  private static final int MOST_CAUSES = 5;
  private static final int LONGEST_MESSAGE = 2000;

  private final UserClass subject;
  /** The outermost first. */
  private final List<Throwable> chain = new ArrayList<>();
  private boolean failedToLoad;

  /** Carries a checked exception through a method that does not declare it. */
  static final class Wrapper extends RuntimeException {
    private static final long serialVersionUID = 1;

    Wrapper(Throwable cause) {
      super(cause);
    }
  }

  Failure(UserClass subject, Throwable thrown) {
    this.subject = subject;
    for (Throwable link = thrown; link != null && chain.size() < MOST_CAUSES; link = link.getCause()) {
      failedToLoad |= link instanceof LinkageError;
      boolean onlyWraps = link instanceof Wrapper || link instanceof InvocationTargetException
          || link instanceof ExceptionInInitializerError;
      if (!onlyWraps || link.getCause() == null) {
        chain.add(link);
      }
    }
  }

  /** Whether the host had better not be used again. A class that failed to load stays failed, for one. */
  boolean isFatal() {
    return failedToLoad || chain.stream().anyMatch(link -> link instanceof OutOfMemoryError);
  }

  /** Hive's number for the error. */
  int code() {
    Throwable first = chain.get(0);
    if (first instanceof UDFArgumentLengthException) {
      return 10015;
    }
    if (first instanceof UDFArgumentTypeException) {
      return 10016;
    }
    return first instanceof UDFArgumentException ? 10014 : 40000;
  }

  String message() {
    String start = subject == null ? "The Java host " : "The Java class " + subject.name + " ";
    Throwable first = chain.get(0);
    if (first instanceof Refusal) {
      String other = ((Refusal) first).className;
      return (other == null ? start : "The Java class " + other + " ") + first.getMessage();
    }
    if (first instanceof UDFArgumentException && subject != null && !subject.getsRows()) {
      return start + "does not take " + subject.argumentText + ": " + shortened(first.getMessage());
    }
    StringBuilder text = new StringBuilder(start + "threw " + shortened(first.toString()));
    for (Throwable cause : chain.subList(1, chain.size())) {
      if (text.indexOf(shortened(cause.toString())) < 0 && !(cause instanceof ClassNotFoundException)) {
        text.append("; caused by ").append(shortened(cause.toString()));
      }
    }
    return text + place() + advice();
  }

  private String place() {
    for (StackTraceElement frame : chain.get(chain.size() - 1).getStackTrace()) {
      if (subject != null && frame.getClassName().startsWith(subject.name) && frame.getLineNumber() > 0) {
        return " (at " + frame.getFileName() + ":" + frame.getLineNumber() + ")";
      }
    }
    return "";
  }

  private String advice() {
    for (Throwable link : chain) {
      if (link instanceof OutOfMemoryError) {
        return ". Give Java more memory, as by SET hq.java.options=-Xmx8g";
      }
      if (link instanceof UnsupportedClassVersionError) {
        return ". Set hq.java.home to a newer Java";
      }
      if (link instanceof ClassNotFoundException) {
        return ". ADD JAR the jar that has " + link.getMessage();
      }
      if (link instanceof UnsatisfiedLinkError && String.valueOf(link.getMessage()).contains("another classloader")) {
        return ". Put its jar in hq.java.classpath, where it is loaded only once";
      }
    }
    return "";
  }

  private static String shortened(String message) {
    String text = String.valueOf(message).trim().replaceAll("\\s*\\n\\s*", " ");
    return text.length() > LONGEST_MESSAGE ? text.substring(0, LONGEST_MESSAGE) + "..." : text;
  }
}
