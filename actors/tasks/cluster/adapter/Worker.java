package hq.spark;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/** Runs hq-worker in an executor, once for each attempt of a task. */
record Worker(Broadcast<byte[]> plan, List<Broadcast<byte[][]>> tables, LongAccumulator finishedTasks)
    implements Serializable {
  /** Kinds of frames, as in the worker's main.cpp. */
  private static final int INPUT = 0;
  private static final int END_OF_INPUT = 1;
  private static final int FAILURE = Integer.MAX_VALUE;
  /** Only an exception's text is sure to reach the driver. */
  private static final Pattern FAILURE_TEXT = Pattern.compile("hq's error <([0-9a-f]+)>");

  private static String program;

  /** What a worker has reported, or null. */
  static byte[] failureIn(Throwable failure) {
    Matcher found = FAILURE_TEXT.matcher(String.valueOf(failure.getMessage()));
    return found.find() ? HexFormat.of().parseHex(found.group(1)) : null;
  }

  Iterator<Tuple2<Integer, byte[]>> run(byte[] task, Iterator<Tuple2<Integer, byte[]>> blocks, TaskContext context) {
    try {
      Process process = new ProcessBuilder(unpackedProgram()).redirectError(Redirect.INHERIT).start();
      context.addTaskCompletionListener((TaskCompletionListener) done -> process.destroyForcibly());
      killWith(context, process);
      feed(process, task, blocks);
      return new Output(process, finishedTasks);
    } catch (IOException | InterruptedException failure) {
      throw new IllegalStateException("hq-worker cannot be started: " + failure.getMessage(), failure);
    }
  }

  private static synchronized String unpackedProgram() throws IOException, InterruptedException {
    if (program == null) {
      File folder = Files.createTempDirectory(new File(SparkFiles.getRootDirectory()).toPath(), "hq").toFile();
      ProcessBuilder tar = new ProcessBuilder("tar", "-xf", new File(SparkFiles.get("hq-worker.tar")).getAbsolutePath());
      if (tar.directory(folder).redirectError(Redirect.INHERIT).start().waitFor() != 0) {
        throw new IOException("tar has failed");
      }
      program = new File(folder, "hq-worker").getAbsolutePath();
    }
    return program;
  }

  /** A thread that waits for a pipe does not notice that its task is killed. */
  private static void killWith(TaskContext context, Process process) {
    Thread watcher = new Thread(() -> {
      try {
        while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
          if (context.isInterrupted()) {
            process.destroyForcibly();
          }
        }
      } catch (InterruptedException ending) {
        process.destroyForcibly();
      }
    });
    watcher.setDaemon(true);
    watcher.start();
  }

  /** The worker reads all of this before it writes. */
  private void feed(Process process, byte[] task, Iterator<Tuple2<Integer, byte[]>> blocks) {
    try (DataOutputStream in = new DataOutputStream(new BufferedOutputStream(process.getOutputStream()))) {
      Frames.write(in, INPUT, plan.value());
      Frames.write(in, INPUT, task);
      for (Broadcast<byte[][]> table : tables) {
        for (byte[] block : table.value()) {
          Frames.write(in, INPUT, block);
        }
      }
      while (blocks.hasNext()) {
        Frames.write(in, INPUT, blocks.next()._2);
      }
      Frames.write(in, END_OF_INPUT, new byte[0]);
    } catch (IOException cutOff) {
      // Without the last frame the worker fails, and its output tells why.
      cutOff.printStackTrace();
    }
  }

  private static final class Output extends AbstractIterator<Tuple2<Integer, byte[]>> {
    private final Process process;
    private final DataInputStream out;
    private final LongAccumulator finishedTasks;
    private Tuple2<Integer, byte[]> next;

    Output(Process process, LongAccumulator finishedTasks) {
      this.process = process;
      this.out = new DataInputStream(process.getInputStream());
      this.finishedTasks = finishedTasks;
      advance();
    }

    @Override
    public boolean hasNext() {
      return next != null;
    }

    @Override
    public Tuple2<Integer, byte[]> next() {
      Tuple2<Integer, byte[]> block = next;
      advance();
      return block;
    }

    private void advance() {
      try {
        next = new Tuple2<>(out.readInt(), Frames.sized(out));
      } catch (EOFException ended) {
        next = null;
        int status = process.onExit().join().exitValue();
        if (status != 0) {
          throw new IllegalStateException("hq-worker has ended with status " + status);
        }
        finishedTasks.add(1);
      } catch (IOException failure) {
        throw new IllegalStateException("hq-worker cannot be read", failure);
      }
      if (next != null && next._1 == FAILURE) {
        throw new IllegalStateException("hq's error <" + HexFormat.of().formatHex(next._2) + ">");
      }
    }
  }
}
