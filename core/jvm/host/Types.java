package hq;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.hive.serde2.typeinfo.UnionTypeInfo;

/** Hive's types as they travel. */
final class Types {
  /** In the order of hq's TypeKind, under the names of Hive's categories. */
  enum Kind {
    VOID, BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, DECIMAL, STRING, VARCHAR, CHAR, BINARY, DATE, TIMESTAMP,
    TIMESTAMPLOCALTZ, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME, LIST, MAP, STRUCT, UNION
  }

  private Types() {}

  static Kind kindOf(TypeInfo type) {
    Enum<?> category =
        type instanceof PrimitiveTypeInfo ? ((PrimitiveTypeInfo) type).getPrimitiveCategory() : type.getCategory();
    if (category.name().equals("UNKNOWN")) {
      throw new Refusal("gives a value that has no type in Hive");
    }
    return Kind.valueOf(category.name());
  }

  static TypeInfo of(ObjectInspector inspector) {
    if (inspector == null) {
      throw new Refusal("gave null instead of an ObjectInspector");
    }
    return TypeInfoUtils.getTypeInfoFromObjectInspector(inspector);
  }

  /** For what `Readers` makes. */
  static ObjectInspector inspector(TypeInfo type) {
    return TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type);
  }

  static TypeInfo read(Input in) {
    Kind kind = Kind.values()[in.getByte()];
    switch (kind) {
      case DECIMAL:
        return TypeInfoFactory.getDecimalTypeInfo(in.getInt(), in.getInt());
      case VARCHAR:
        return TypeInfoFactory.getVarcharTypeInfo(in.getInt());
      case CHAR:
        return TypeInfoFactory.getCharTypeInfo(in.getInt());
      case LIST:
        return TypeInfoFactory.getListTypeInfo(read(in));
      case MAP:
        return TypeInfoFactory.getMapTypeInfo(read(in), read(in));
      case STRUCT:
      case UNION:
        List<String> names = new ArrayList<>();
        List<TypeInfo> fields = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
          names.add(in.getString());
          fields.add(read(in));
        }
        return kind == Kind.UNION
            ? TypeInfoFactory.getUnionTypeInfo(fields) : TypeInfoFactory.getStructTypeInfo(names, fields);
      default:
        return TypeInfoFactory.getPrimitiveTypeInfo(plainName(kind));
    }
  }

  static void write(TypeInfo type, Output out) {
    Kind kind = kindOf(type);
    out.putByte(kind.ordinal());
    if (kind == Kind.DECIMAL) {
      out.putInt(((DecimalTypeInfo) type).precision()).putInt(((DecimalTypeInfo) type).scale());
    } else if (kind == Kind.VARCHAR || kind == Kind.CHAR) {
      out.putInt(((BaseCharTypeInfo) type).getLength());
    }
    List<TypeInfo> parts = partsOf(type);
    boolean hasFields = kind == Kind.STRUCT || kind == Kind.UNION;
    if (hasFields) {
      out.putInt(parts.size());
    }
    for (int i = 0; i < parts.size(); i++) {
      if (hasFields) {
        out.putText(kind == Kind.UNION ? "" : ((StructTypeInfo) type).getAllStructFieldNames().get(i));
      }
      write(parts.get(i), out);
    }
  }

  /** An array's element, a map's key and value, the fields or the alternatives. */
  static List<TypeInfo> partsOf(TypeInfo type) {
    switch (kindOf(type)) {
      case LIST:
        return Arrays.asList(((ListTypeInfo) type).getListElementTypeInfo());
      case MAP:
        return Arrays.asList(((MapTypeInfo) type).getMapKeyTypeInfo(), ((MapTypeInfo) type).getMapValueTypeInfo());
      case STRUCT:
        return ((StructTypeInfo) type).getAllStructFieldTypeInfos();
      case UNION:
        return ((UnionTypeInfo) type).getAllUnionObjectTypeInfos();
      default:
        return new ArrayList<>();
    }
  }

  private static String plainName(Kind kind) {
    switch (kind) {
      case BYTE:
        return "tinyint";
      case SHORT:
        return "smallint";
      case LONG:
        return "bigint";
      case TIMESTAMPLOCALTZ:
        return "timestamp with local time zone";
      default:
        return kind.name().toLowerCase(Locale.ROOT);
    }
  }
}
