package hq;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters.Converter;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ByteObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.ShortObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.BinaryComparable;

/** Turns whatever an ObjectInspector describes into hq's values. */
final class Writers {
  interface Writer {
    void write(Object value, Output out) throws Exception;
  }

  private Writers() {}

  static Writer of(ObjectInspector inspector) {
    Writer present =
        inspector instanceof PrimitiveObjectInspector ? primitive((PrimitiveObjectInspector) inspector) : nested(inspector);
    return (value, out) -> {
      if (value == null) {
        out.putFlag(false);
      } else {
        present.write(value, out);
      }
    };
  }

  /** Converts the values, unless they are of this type already. */
  static Writer as(TypeInfo type, ObjectInspector inspector) {
    if (Types.of(inspector).equals(type)) {
      return of(inspector);
    }
    ObjectInspector wanted = Types.inspector(type);
    Converter converter = ObjectInspectorConverters.getConverter(inspector, wanted);
    Writer writer = of(wanted);
    return (value, out) -> writer.write(converter.convert(value), out);
  }

  private static Writer primitive(PrimitiveObjectInspector inspector) {
    switch (Types.kindOf(inspector.getTypeInfo())) {
      case BOOLEAN:
        return (value, out) -> out.putFlag(true).putFlag(((BooleanObjectInspector) inspector).get(value));
      case BYTE:
        return (value, out) -> out.putFlag(true).putLong(((ByteObjectInspector) inspector).get(value));
      case SHORT:
        return (value, out) -> out.putFlag(true).putLong(((ShortObjectInspector) inspector).get(value));
      case INT:
        return (value, out) -> out.putFlag(true).putLong(((IntObjectInspector) inspector).get(value));
      case LONG:
        return (value, out) -> out.putFlag(true).putLong(((LongObjectInspector) inspector).get(value));
      case FLOAT:
        return (value, out) -> out.putFlag(true).putDouble(((FloatObjectInspector) inspector).get(value));
      case DOUBLE:
        return (value, out) -> out.putFlag(true).putDouble(((DoubleObjectInspector) inspector).get(value));
      case DECIMAL:
        return (value, out) -> decimal((HiveDecimal) inspector.getPrimitiveJavaObject(value), inspector, out);
      case STRING:
        Writer text = asWritable(inspector, Writers::bytes);
        return (value, out) -> {
          if (value instanceof String) {
            out.putFlag(true).putText((String) value);
          } else {
            text.write(value, out);
          }
        };
      case VARCHAR:
        return asJava(inspector, (value, out) -> out.putText(((HiveVarchar) value).getValue()));
      case CHAR:
        return asJava(inspector, (value, out) -> out.putText(((HiveChar) value).getStrippedValue()));
      case BINARY:
        return asWritable(inspector, Writers::bytes);
      case DATE:
        return asWritable(inspector, Times::writeDate);
      case TIMESTAMP:
        return asJava(inspector, Times::writeTimestamp);
      case TIMESTAMPLOCALTZ:
        return asJava(inspector, Times::writeInstant);
      case INTERVAL_YEAR_MONTH:
        return asJava(inspector, (value, out) -> out.putLong(((HiveIntervalYearMonth) value).getTotalMonths()));
      case INTERVAL_DAY_TIME:
        return asJava(inspector, (value, out) ->
            out.putLong(((HiveIntervalDayTime) value).getTotalSeconds()).putInt(((HiveIntervalDayTime) value).getNanos()));
      default:
        return (value, out) -> out.putFlag(false);
    }
  }

  private static Writer nested(ObjectInspector inspector) {
    switch (inspector.getCategory()) {
      case LIST:
        ListObjectInspector list = (ListObjectInspector) inspector;
        Writer element = of(list.getListElementObjectInspector());
        return (value, out) -> {
          List<?> elements = list.getList(value);
          if (isPresent(elements, out)) {
            out.putInt(elements.size());
            for (Object one : elements) {
              element.write(one, out);
            }
          }
        };
      case MAP:
        MapObjectInspector map = (MapObjectInspector) inspector;
        Writer keys = of(map.getMapKeyObjectInspector());
        Writer values = of(map.getMapValueObjectInspector());
        return (value, out) -> {
          Map<?, ?> entries = map.getMap(value);
          if (isPresent(entries, out)) {
            out.putInt(entries.size());
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
              keys.write(entry.getKey(), out);
              values.write(entry.getValue(), out);
            }
          }
        };
      case STRUCT:
        StructObjectInspector struct = (StructObjectInspector) inspector;
        Writer[] fields = struct.getAllStructFieldRefs().stream().map(one -> field(struct, one)).toArray(Writer[]::new);
        return (value, out) -> {
          out.putFlag(true);
          for (Writer field : fields) {
            field.write(value, out);
          }
        };
      default:
        UnionObjectInspector union = (UnionObjectInspector) inspector;
        Writer[] alternatives = union.getObjectInspectors().stream().map(Writers::of).toArray(Writer[]::new);
        return (value, out) -> {
          byte tag = union.getTag(value);
          alternatives[tag].write(union.getField(value), out.putFlag(true).putByte(tag));
        };
    }
  }

  /** Writes one field of the struct that it is given. */
  static Writer field(StructObjectInspector struct, StructField field) {
    Writer writer = of(field.getFieldObjectInspector());
    return (value, out) -> writer.write(value == null ? null : struct.getStructFieldData(value, field), out);
  }

  private static boolean isPresent(Object value, Output out) {
    out.putFlag(value != null);
    return value != null;
  }

  private static Writer asJava(PrimitiveObjectInspector inspector, Writer writer) {
    return (value, out) -> {
      Object converted = inspector.getPrimitiveJavaObject(value);
      if (isPresent(converted, out)) {
        writer.write(converted, out);
      }
    };
  }

  private static Writer asWritable(PrimitiveObjectInspector inspector, Writer writer) {
    return (value, out) -> {
      Object converted = inspector.getPrimitiveWritableObject(value);
      if (isPresent(converted, out)) {
        writer.write(converted, out);
      }
    };
  }

  /** A Text or a BytesWritable. */
  static void bytes(Object value, Output out) {
    out.putBytes(((BinaryComparable) value).getBytes(), ((BinaryComparable) value).getLength());
  }

  /** As in Hive, one that does not fit its type is NULL. */
  private static void decimal(HiveDecimal value, PrimitiveObjectInspector type, Output out) {
    BigDecimal scaled = value == null ? null : value.bigDecimalValue().setScale(type.scale(), RoundingMode.HALF_UP);
    if (isPresent(scaled == null || scaled.precision() > type.precision() ? null : scaled, out)) {
      BigInteger unscaled = scaled.unscaledValue();
      out.putLong(unscaled.longValue()).putLong(unscaled.shiftRight(Long.SIZE).longValue());
    }
  }
}
