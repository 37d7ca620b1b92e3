package hq.spark;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** The runs and broadcasts of the current statement. A run stays as a shuffle, which Spark can make again. */
final class Runs {
  private static final int LOOK_MILLISECONDS = 50;
  private static final int LOOKS_FOR_TASKS_TO_END = 100;

  private final JavaSparkContext spark;
  private final BooleanSupplier cancelled;
  private final LongConsumer progress;
  private final LongAccumulator finishedTasks;
  private final AtomicInteger runningTasks = new AtomicInteger();
  private final Map<Integer, RDD<Tuple2<Integer, byte[]>>> shuffles = new HashMap<>();
  private final Map<Integer, Broadcast<byte[][]>> tables = new HashMap<>();
  private final List<Broadcast<?>> broadcasts = new ArrayList<>();

  Runs(SparkConf settings, String workerArchive, BooleanSupplier cancelled, LongConsumer progress) {
    // Java's serializer holds on to so many blocks.
    settings.setIfMissing("spark.serializer.objectStreamReset", "8");
    // A task's input is spread over all executors, so no place is worth waiting for.
    settings.setIfMissing("spark.locality.wait", "0");
    spark = new JavaSparkContext(settings);
    spark.addFile(workerArchive);
    this.cancelled = cancelled;
    this.progress = progress;
    finishedTasks = spark.sc().longAccumulator();
    spark.sc().addSparkListener(new SparkListener() {
      @Override
      public void onTaskStart(SparkListenerTaskStart start) {
        runningTasks.incrementAndGet();
      }

      @Override
      public void onTaskEnd(SparkListenerTaskEnd end) {
        // A finished task whose executor is lost ends once more.
        runningTasks.updateAndGet(count -> Math.max(0, count - 1));
      }
    });
  }

  boolean hasStopped() {
    return spark.sc().isStopped();
  }

  int cores() {
    return spark.defaultParallelism();
  }

  void define(DataInputStream in) throws IOException {
    int number = in.readInt();
    Broadcast<byte[]> plan = kept(spark.broadcast(Frames.sized(in)));
    int keys = in.readInt();
    List<Broadcast<byte[][]>> used = new ArrayList<>();
    for (int count = in.readInt(); count > 0; --count) {
      used.add(tables.get(in.readInt()));
    }
    Tasks.Builder tasks = new Tasks.Builder(shuffles);
    for (int count = in.readInt(); count > 0; --count) {
      tasks.add(Frames.sized(in), in);
    }
    // Each key is its own partition.
    shuffles.put(number,
        tasks.build(spark, new Worker(plan, used, finishedTasks)).partitionBy(new HashPartitioner(keys)).rdd());
  }

  void broadcast(int number, DataInputStream keys) throws Exception {
    tables.put(number, kept(spark.broadcast(gather(keys).toArray(new byte[0][]))));
  }

  List<byte[]> gather(DataInputStream keys) throws Exception {
    Tasks.Builder task = new Tasks.Builder(shuffles);
    task.add(null, keys);
    long counted = finishedTasks.value();
    JavaFutureAction<List<byte[]>> job = task.build(spark, null).values().collectAsync();
    while (true) {
      try {
        List<byte[]> blocks = job.get(LOOK_MILLISECONDS, TimeUnit.MILLISECONDS);
        if (spark.getConf().getBoolean("spark.speculation", false)) {
          awaitTasks();
        }
        return blocks;
      } catch (TimeoutException running) {
        long finished = finishedTasks.value();
        if (finished > counted) {
          progress.accept(finished - counted);
          counted = finished;
        }
        if (cancelled.getAsBoolean()) {
          job.cancel(true);
        }
      } catch (Exception failure) {
        awaitTasks();
        throw failure instanceof ExecutionException && failure.getCause() instanceof Exception cause ? cause : failure;
      }
    }
  }

  void forget() {
    shuffles.values().forEach(shuffle -> shuffle.cleanShuffleDependencies(false));
    broadcasts.forEach(Broadcast::destroy);
    shuffles.clear();
    tables.clear();
    broadcasts.clear();
  }

  /** An attempt that outlived its statement would write into a staging folder that has been removed. */
  private void awaitTasks() throws InterruptedException {
    for (int look = 0; look < LOOKS_FOR_TASKS_TO_END && runningTasks.get() > 0; ++look) {
      Thread.sleep(LOOK_MILLISECONDS);
    }
  }

  private <T> Broadcast<T> kept(Broadcast<T> broadcast) {
    broadcasts.add(broadcast);
    return broadcast;
  }
}
