package hq;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Text;

/** Reads a request, or one column of it. What it returns does not point into the request. */
final class Input {
  private final ByteBuffer bytes;

  Input(byte[] array, int offset, int size) {
    bytes = ByteBuffer.wrap(array, offset, size).order(ByteOrder.LITTLE_ENDIAN);
  }

  byte getByte() {
    return bytes.get();
  }

  boolean getFlag() {
    return bytes.get() != 0;
  }

  int getInt() {
    return bytes.getInt();
  }

  long getLong() {
    return bytes.getLong();
  }

  double getDouble() {
    return bytes.getDouble();
  }

  byte[] getBytes() {
    byte[] copy = new byte[getInt()];
    bytes.get(copy);
    return copy;
  }

  String getString() {
    int size = getInt();
    return new String(bytes.array(), skip(size), size, StandardCharsets.UTF_8);
  }

  Text getText() {
    int size = getInt();
    Text text = new Text();
    text.set(bytes.array(), skip(size), size);
    return text;
  }

  List<String> getStrings() {
    List<String> strings = new ArrayList<>();
    for (int left = getInt(); left > 0; left--) {
      strings.add(getString());
    }
    return strings;
  }

  Map<String, String> getProperties() {
    Map<String, String> properties = new LinkedHashMap<>();
    for (int left = getInt(); left > 0; left--) {
      properties.put(getString(), getString());
    }
    return properties;
  }

  Input getColumn() {
    int size = getInt();
    return new Input(bytes.array(), skip(size), size);
  }

  private int skip(int size) {
    int start = bytes.position();
    bytes.position(start + size);
    return start;
  }
}
