package hq;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Dates and timestamps, by reflection: Hive 3.1 has classes of its own for them, where Hive 2 uses java.sql's. */
final class Times {
  private static final String TYPES = "org.apache.hadoop.hive.common.type.";
  private static final String WRITABLES = "org.apache.hadoop.hive.serde2.io.";

  private static Constructor<?> newDate;
  private static Method days;
  private static Constructor<?> newTimestampWritable;
  /** These three are null for java.sql's timestamps. */
  private static Method ofEpochSecond;
  private static Method toEpochSecond;
  private static Method nanos;

  static {
    try {
      try {
        findOwnClasses();
      } catch (ClassNotFoundException e) {
        newDate = Class.forName(WRITABLES + "DateWritable").getConstructor(int.class);
        newTimestampWritable = Class.forName(WRITABLES + "TimestampWritable").getConstructor(Timestamp.class);
      }
      days = newDate.getDeclaringClass().getMethod("getDays");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Hive's classes for dates are not those of version 2 or 3", e);
    }
  }

  private Times() {}

  private static void findOwnClasses() throws ReflectiveOperationException {
    newDate = Class.forName(WRITABLES + "DateWritableV2").getConstructor(int.class);
    Class<?> timestamp = Class.forName(TYPES + "Timestamp");
    newTimestampWritable = Class.forName(WRITABLES + "TimestampWritableV2").getConstructor(timestamp);
    ofEpochSecond = timestamp.getMethod("ofEpochSecond", long.class, int.class);
    toEpochSecond = timestamp.getMethod("toEpochSecond");
    nanos = timestamp.getMethod("getNanos");
  }

  static Object date(int day) throws ReflectiveOperationException {
    return newDate.newInstance(day);
  }

  static void writeDate(Object writable, Output out) throws ReflectiveOperationException {
    out.putLong((Integer) days.invoke(writable));
  }

  static Object timestamp(long second, int nano) throws ReflectiveOperationException {
    return newTimestampWritable.newInstance(ofEpochSecond != null
        ? ofEpochSecond.invoke(null, second, nano)
        : Timestamp.valueOf(LocalDateTime.ofEpochSecond(second, nano, ZoneOffset.UTC)));
  }

  static void writeTimestamp(Object value, Output out) throws ReflectiveOperationException {
    if (value instanceof Timestamp) {
      LocalDateTime time = ((Timestamp) value).toLocalDateTime();
      out.putLong(time.toEpochSecond(ZoneOffset.UTC)).putInt(time.getNano());
    } else {
      out.putLong((Long) toEpochSecond.invoke(value)).putInt((Integer) nanos.invoke(value));
    }
  }

  /** A timestamp with local time zone. */
  static Object instant(long second, int nano) throws ReflectiveOperationException {
    Class<?> type = Class.forName(TYPES + "TimestampTZ");
    Object value = type.getConstructor(long.class, int.class, ZoneId.class).newInstance(second, nano, ZoneId.systemDefault());
    return Class.forName(WRITABLES + "TimestampLocalTZWritable").getConstructor(type).newInstance(value);
  }

  static void writeInstant(Object value, Output out) throws ReflectiveOperationException {
    out.putLong((Long) value.getClass().getMethod("getEpochSecond").invoke(value));
    out.putInt((Integer) value.getClass().getMethod("getNanos").invoke(value));
  }
}
