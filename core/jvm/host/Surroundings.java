package hq;

import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;

/**
 * The objects through which a class reads Hive's settings. They take longer to make than the JVM to start, so only a
 * class that names them gets them.
 */
final class Surroundings {
  private static Configuration defaults;

  private final UserClass source;
  private SessionState session;

  Surroundings(UserClass source) {
    this.source = source;
  }

  void enter() {
    if (session != null) {
      SessionState.setCurrentSessionState(session);
      // The session brings a loader of its own.
      Thread.currentThread().setContextClassLoader(source.loader);
    }
  }

  Configuration configuration() {
    return withSettings(new Configuration(defaults()));
  }

  /** Does for `user`, an object of a subclass of `base`, what Hive does before it initializes one. */
  void prepare(Object user, Class<?> base, Consumer<MapredContext> configure) throws IOException {
    if (UserClass.mentions(user.getClass(), base, "SessionState")) {
      startSession();
    }
    if (source.getsRows() && UserClass.mentions(user.getClass(), base, "MapredContext")) {
      JobConf job = new JobConf(configuration());
      job.setInt("mapreduce.task.partition", source.id);
      job.set("mapreduce.task.attempt.id", String.format("attempt_local_0001_m_%06d_0", source.id));
      MapredContext context = MapredContext.init(true, job);
      context.setReporter(Reporter.NULL);
      configure.accept(context);
    }
  }

  /** False if there is one already. */
  boolean startSession() {
    if (session != null) {
      return false;
    }
    HiveConf conf = withSettings(new HiveConf());
    session = new SessionState(conf, conf.get("user.name"));
    conf.setClassLoader(source.loader);
    session.setCurrentDatabase(conf.get("hive.current.database"));
    enter();
    session.setupQueryCurrentTimestamp();
    return true;
  }

  private <T extends Configuration> T withSettings(T configuration) {
    configuration.setClassLoader(source.loader);
    source.settings.forEach(configuration::set);
    return configuration;
  }

  private static synchronized Configuration defaults() {
    if (defaults == null) {
      defaults = new Configuration();
      // Reads Hadoop's XML files, once for all copies.
      defaults.size();
    }
    return defaults;
  }
}
