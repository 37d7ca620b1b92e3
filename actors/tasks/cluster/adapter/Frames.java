package hq.spark;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** As frames.hpp describes them. */
final class Frames {
  private Frames() {}

  static byte[] sized(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  static void write(DataOutputStream out, int kind, byte[] bytes) throws IOException {
    out.writeInt(kind);
    out.writeInt(bytes.length);
    out.write(bytes);
  }
}
