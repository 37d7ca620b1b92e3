package hq;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A lane's class loaders, one for each recent set of jars. */
final class Loaders {
  private static final int MOST_KEPT = 16;

  private final Map<String, ClassLoader> recent = new LinkedHashMap<String, ClassLoader>(MOST_KEPT, 0.75f, true) {
    @Override
    protected boolean removeEldestEntry(Map.Entry<String, ClassLoader> eldest) {
      return size() > MOST_KEPT;
    }
  };

  /** `version` changes with the jars and the added files, whose content a class may have kept. */
  ClassLoader of(List<String> jars, String version) throws IOException {
    ClassLoader loader = recent.get(version);
    if (loader == null) {
      List<URL> urls = new ArrayList<>();
      for (String jar : jars) {
        urls.add(new File(jar).toURI().toURL());
      }
      // The added files lie in the working directory, which makes them resources too.
      urls.add(new File("").getAbsoluteFile().toURI().toURL());
      loader = new URLClassLoader(urls.toArray(new URL[0]), Loaders.class.getClassLoader());
      recent.put(version, loader);
    }
    return loader;
  }
}
