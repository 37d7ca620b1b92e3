package hq;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Collects a reply, or one column of it. */
final class Output {
  private static final int MOST_BYTES = Integer.MAX_VALUE - 16;

  private ByteBuffer bytes = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

  void clear() {
    bytes.clear();
  }

  Output startFrame() {
    clear();
    return putInt(0);
  }

  void writeFrameTo(OutputStream stream) throws IOException {
    bytes.putInt(0, bytes.position() - Integer.BYTES);
    stream.write(bytes.array(), 0, bytes.position());
  }

  Output putByte(int value) {
    room(1).put((byte) value);
    return this;
  }

  Output putFlag(boolean value) {
    return putByte(value ? 1 : 0);
  }

  Output putInt(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  Output putLong(long value) {
    room(Long.BYTES).putLong(value);
    return this;
  }

  Output putDouble(double value) {
    room(Double.BYTES).putDouble(value);
    return this;
  }

  Output putBytes(byte[] array, int size) {
    room(Integer.BYTES + size).putInt(size).put(array, 0, size);
    return this;
  }

  Output putText(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    return putBytes(encoded, encoded.length);
  }

  Output putColumn(Output column) {
    return putBytes(column.bytes.array(), column.bytes.position());
  }

  private ByteBuffer room(int size) {
    if (bytes.remaining() < size) {
      long needed = (long) bytes.position() + size;
      if (needed > MOST_BYTES) {
        throw new Refusal("gave more than 2 GB for one batch of rows. Lower hq.batch.rows");
      }
      ByteBuffer larger = ByteBuffer.allocate((int) Math.min(2 * needed, MOST_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
      bytes = larger.put(bytes.array(), 0, bytes.position());
    }
    return bytes;
  }
}
