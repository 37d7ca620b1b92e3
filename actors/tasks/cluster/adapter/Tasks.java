package hq.spark;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Tasks that each read some keys of earlier shuffles. They pass the blocks through a worker, if there is one. */
final class Tasks extends RDD<Tuple2<Integer, byte[]>> {
  private record Input(int run, Partition key) implements java.io.Serializable {}

  private record Task(int index, byte[] plan, List<Input> inputs) implements Partition {}

  static final class Builder {
    private final Map<Integer, RDD<Tuple2<Integer, byte[]>>> shuffles;
    private final Map<Integer, RDD<Tuple2<Integer, byte[]>>> used = new LinkedHashMap<>();
    private final List<Task> tasks = new ArrayList<>();

    Builder(Map<Integer, RDD<Tuple2<Integer, byte[]>>> shuffles) {
      this.shuffles = shuffles;
    }

    void add(byte[] plan, DataInputStream keys) throws IOException {
      List<Input> inputs = new ArrayList<>();
      for (int count = keys.readInt(); count > 0; --count) {
        int run = keys.readInt();
        Partition[] partitions = used.computeIfAbsent(run, shuffles::get).partitions();
        for (int key = keys.readInt(), end = keys.readInt(); key < end; ++key) {
          inputs.add(new Input(run, partitions[key]));
        }
      }
      tasks.add(new Task(tasks.size(), plan, inputs));
    }

    JavaPairRDD<Integer, byte[]> build(JavaSparkContext spark, Worker worker) {
      List<Dependency<?>> dependencies = new ArrayList<>();
      used.forEach((run, shuffle) -> dependencies.add(new Keys(run, shuffle, tasks)));
      Tasks all = new Tasks(spark, CollectionConverters.asScala(dependencies).toList(), this, worker);
      return JavaPairRDD.fromJavaRDD(all.toJavaRDD());
    }
  }

  private static final class Keys extends NarrowDependency<Tuple2<Integer, byte[]>> {
    private final int run;
    private final transient List<Task> tasks;

    Keys(int run, RDD<Tuple2<Integer, byte[]>> shuffle, List<Task> tasks) {
      super(shuffle);
      this.run = run;
      this.tasks = tasks;
    }

    @Override
    public Seq<Object> getParents(int task) {
      List<Object> keys = new ArrayList<>();
      tasks.get(task).inputs.stream().filter(input -> input.run == run).forEach(input -> keys.add(input.key.index()));
      return CollectionConverters.asScala(keys).toList();
    }
  }

  private final transient List<Task> tasks;
  private final Map<Integer, RDD<Tuple2<Integer, byte[]>>> shuffles;
  private final Worker worker;

  private Tasks(JavaSparkContext spark, Seq<Dependency<?>> dependencies, Builder builder, Worker worker) {
    super(spark.sc(), dependencies, ClassTag.apply(Tuple2.class));
    this.tasks = builder.tasks;
    this.shuffles = builder.used;
    this.worker = worker;
  }

  @Override
  public Partition[] getPartitions() {
    return tasks.toArray(new Partition[0]);
  }

  @Override
  public Iterator<Tuple2<Integer, byte[]>> compute(Partition partition, TaskContext context) {
    Task task = (Task) partition;
    Iterator<Tuple2<Integer, byte[]>> blocks = CollectionConverters.asScala(task.inputs.iterator())
        .flatMap(input -> shuffles.get(input.run).iterator(input.key, context));
    return worker == null ? blocks : worker.run(task.plan, blocks, context);
  }
}
