package hq.spark;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.spark.SparkConf;

/** Spark's driver for one session. It answers hq's requests one at a time, and knows nothing of plans or rows. */
public final class Adapter {
  /** These two are as in spark_application.cpp. */
  private enum Request { START, CORES, DEFINE_RUN, GATHER, BROADCAST, FORGET, CANCEL }

  private enum Reply { DONE, BLOCK, PROGRESS, TASK_FAILED, FAILED }

  private record Asked(Request request, DataInputStream body) {}

  private final DataOutputStream out =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
  private final BlockingQueue<Asked> requests = new LinkedBlockingQueue<>();
  private final String workerArchive;
  private volatile boolean cancelled;
  private Runs runs;

  private Adapter(String workerArchive) {
    this.workerArchive = workerArchive;
  }

  public static void main(String[] arguments) throws Exception {
    Adapter adapter = new Adapter(arguments[0]);
    System.setOut(System.err);
    adapter.out.writeBytes("hq adapter ready\n");
    adapter.out.flush();
    Thread listener = new Thread(adapter::listen, "hq requests");
    listener.setDaemon(true);
    listener.start();
    // In case hq is killed.
    new File(arguments[0]).deleteOnExit();
    try {
      while (true) {
        adapter.answer(adapter.requests.take());
      }
    } catch (Throwable failure) {
      // Spark's threads would keep the process alive, and hq waiting.
      failure.printStackTrace();
      System.exit(1);
    }
  }

  private void listen() {
    DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
    try {
      while (true) {
        Request request = Request.values()[in.readInt()];
        byte[] body = Frames.sized(in);
        cancelled = request == Request.CANCEL;
        if (!cancelled) {
          requests.add(new Asked(request, new DataInputStream(new ByteArrayInputStream(body))));
        }
      }
    } catch (IOException ended) {
      // The session is over, or hq is gone. Spark's own hook stops the application.
      System.exit(0);
    }
  }

  private void answer(Asked asked) throws IOException {
    if (asked.request == Request.FORGET) {
      runs.forget();
      return;
    }
    try {
      reply(Reply.DONE, text(perform(asked.request, asked.body)));
    } catch (Throwable failure) {
      failure.printStackTrace();
      byte[] own = Worker.failureIn(failure);
      reply(own != null ? Reply.TASK_FAILED : Reply.FAILED, own != null ? own : text(firstLine(failure)));
      if (runs == null || runs.hasStopped()) {
        System.exit(1);
      }
    }
  }

  private Object perform(Request request, DataInputStream body) throws Exception {
    switch (request) {
      case START -> runs = new Runs(settings(body), workerArchive, () -> cancelled, this::progress);
      case CORES -> {
        return runs.cores();
      }
      case DEFINE_RUN -> runs.define(body);
      case BROADCAST -> runs.broadcast(body.readInt(), body);
      case GATHER -> {
        for (byte[] block : runs.gather(body)) {
          reply(Reply.BLOCK, block);
        }
      }
      default -> throw new IllegalArgumentException(request.name());
    }
    return "";
  }

  private static SparkConf settings(DataInputStream body) throws IOException {
    SparkConf settings = new SparkConf();
    for (int count = body.readInt(); count > 0; --count) {
      settings.set(
          new String(Frames.sized(body), StandardCharsets.UTF_8), new String(Frames.sized(body), StandardCharsets.UTF_8));
    }
    return settings;
  }

  private void progress(long finishedTasks) {
    try {
      reply(Reply.PROGRESS, text(finishedTasks));
    } catch (IOException gone) {
      System.exit(0);
    }
  }

  private void reply(Reply reply, byte[] bytes) throws IOException {
    Frames.write(out, reply.ordinal(), bytes);
    out.flush();
  }

  private static byte[] text(Object value) {
    return value.toString().getBytes(StandardCharsets.UTF_8);
  }

  private static String firstLine(Throwable failure) {
    return (failure.getMessage() != null ? failure.getMessage() : failure.toString()).lines().findFirst().orElse("");
  }
}
