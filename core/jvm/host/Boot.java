package hq;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** Runs the host in a URLClassLoader. Hive takes its loader for one, which the JVM's own has not been since Java 9. */
public final class Boot {
  private Boot() {}

  /** The arguments are the host's folder, its log and the class path. */
  public static void main(String[] arguments) throws Exception {
    String[] paths = arguments[2].split(File.pathSeparator);
    URL[] urls = new URL[paths.length];
    for (int i = 0; i < paths.length; i++) {
      urls[i] = new File(paths[i]).toURI().toURL();
    }
    System.setProperty("java.class.path", arguments[2]);
    // Otherwise the resources of a jar that has been rebuilt would come from the old file.
    urls[0].openConnection().setDefaultUseCaches(false);
    ClassLoader loader = new URLClassLoader(urls, ClassLoader.getSystemClassLoader().getParent());
    Thread.currentThread().setContextClassLoader(loader);
    loader.loadClass("hq.Host").getMethod("serve", String.class, String.class).invoke(null, arguments[0], arguments[1]);
  }
}
