package hq;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Runs users' classes for hq. Each byte on standard input asks for one more lane; at the end of that input, which is
 * the end of hq, the host ends too.
 */
public final class Host {
  private static final long TICK_MILLISECONDS = 200;
  /** hq reuses a host only within a shorter time, so this never ends one that is about to get work. */
  private static final long IDLE_MILLISECONDS = 5 * 60 * 1000;
  private static final long LANE_STACK_BYTES = 16 << 20;

  private final File folder;
  private final List<Lane> lanes = new CopyOnWriteArrayList<>();

  private Host(File folder) {
    this.folder = folder;
  }

  public static void serve(String folder, String log) throws IOException {
    InputStream control = System.in;
    System.setIn(new ByteArrayInputStream(new byte[0]));
    OutputStream file = new FileOutputStream(log, true);
    PrintStream printed = new PrintStream(file, true, "UTF-8");
    System.setOut(printed);
    System.setErr(printed);

    Host host = new Host(new File(folder));
    new Thread(host::watch, "hq-clock").start();
    while (control.read() >= 0) {
      Lane lane = new Lane(new File(folder, host.lanes.size() + ".in"), new File(folder, host.lanes.size() + ".out"));
      new Thread(null, lane, "hq-lane-" + host.lanes.size(), LANE_STACK_BYTES).start();
      host.lanes.add(lane);
    }
    host.end();
  }

  private void watch() {
    long lastUse = System.nanoTime();
    while ((System.nanoTime() - lastUse) / 1_000_000 < IDLE_MILLISECONDS) {
      try {
        Thread.sleep(TICK_MILLISECONDS);
      } catch (InterruptedException e) {
        continue;
      }
      for (Lane lane : lanes) {
        if (lane.tick()) {
          lastUse = System.nanoTime();
        }
      }
    }
    end();
  }

  /** Halts, since a user's thread or shutdown hook may never end. */
  private void end() {
    remove(folder);
    Runtime.getRuntime().halt(0);
  }

  private static void remove(File file) {
    File[] entries = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (int i = 0; entries != null && i < entries.length; i++) {
      remove(entries[i]);
    }
    file.delete();
  }
}
