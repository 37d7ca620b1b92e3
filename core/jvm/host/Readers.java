package hq;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalDayTimeWritable;
import org.apache.hadoop.hive.serde2.io.HiveIntervalYearMonthWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector.StandardUnion;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;

/** Turns hq's values into the objects that `Types.inspector` describes. Each is new, so a class may keep it. */
final class Readers {
  interface Reader {
    Object read(Input in) throws ReflectiveOperationException;
  }

  private Readers() {}

  static Reader of(TypeInfo type) {
    Reader present = type instanceof PrimitiveTypeInfo ? primitive(type) : nested(type);
    return in -> in.getFlag() ? present.read(in) : null;
  }

  private static Reader primitive(TypeInfo type) {
    switch (Types.kindOf(type)) {
      case BOOLEAN:
        return in -> new BooleanWritable(in.getFlag());
      case BYTE:
        return in -> new ByteWritable((byte) in.getLong());
      case SHORT:
        return in -> new ShortWritable((short) in.getLong());
      case INT:
        return in -> new IntWritable((int) in.getLong());
      case LONG:
        return in -> new LongWritable(in.getLong());
      case FLOAT:
        return in -> new FloatWritable((float) in.getDouble());
      case DOUBLE:
        return in -> new DoubleWritable(in.getDouble());
      case DECIMAL:
        return in -> new HiveDecimalWritable(HiveDecimal.create(unscaled(in), ((DecimalTypeInfo) type).scale()));
      case STRING:
        return Input::getText;
      case VARCHAR:
        return in -> new HiveVarcharWritable(new HiveVarchar(in.getString(), ((BaseCharTypeInfo) type).getLength()));
      case CHAR:
        return in -> new HiveCharWritable(new HiveChar(in.getString(), ((BaseCharTypeInfo) type).getLength()));
      case BINARY:
        return in -> new BytesWritable(in.getBytes());
      case DATE:
        return in -> Times.date((int) in.getLong());
      case TIMESTAMP:
        return in -> Times.timestamp(in.getLong(), in.getInt());
      case TIMESTAMPLOCALTZ:
        return in -> Times.instant(in.getLong(), in.getInt());
      case INTERVAL_YEAR_MONTH:
        return in -> new HiveIntervalYearMonthWritable(new HiveIntervalYearMonth((int) in.getLong()));
      case INTERVAL_DAY_TIME:
        return in -> new HiveIntervalDayTimeWritable(new HiveIntervalDayTime(in.getLong(), in.getInt()));
      default:
        return in -> null;
    }
  }

  private static Reader nested(TypeInfo type) {
    Reader[] parts = Types.partsOf(type).stream().map(Readers::of).toArray(Reader[]::new);
    switch (Types.kindOf(type)) {
      case LIST:
        return in -> {
          List<Object> elements = new ArrayList<>();
          for (int left = in.getInt(); left > 0; left--) {
            elements.add(parts[0].read(in));
          }
          return elements;
        };
      case MAP:
        return in -> {
          Map<Object, Object> entries = new LinkedHashMap<>();
          for (int left = in.getInt(); left > 0; left--) {
            entries.put(parts[0].read(in), parts[1].read(in));
          }
          return entries;
        };
      case STRUCT:
        return in -> {
          List<Object> fields = new ArrayList<>(parts.length);
          for (Reader part : parts) {
            fields.add(part.read(in));
          }
          return fields;
        };
      default:
        return in -> {
          byte tag = in.getByte();
          return new StandardUnion(tag, parts[tag].read(in));
        };
    }
  }

  private static BigInteger unscaled(Input in) {
    long low = in.getLong();
    long high = in.getLong();
    return high == low >> 63
        ? BigInteger.valueOf(low) : new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
  }
}
