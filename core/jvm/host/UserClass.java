package hq;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A class that a statement names, with the jars and settings of that statement. */
final class UserClass {
  final String name;
  final Map<String, String> settings;
  final ClassLoader loader;
  /** The number of the instance, or 0 at analysis. */
  final int id;
  /** For messages. */
  String argumentText = "its arguments";

  private final List<String> jars;
  private Surroundings surroundings;

  UserClass(Input in, Loaders loaders, int id) throws IOException {
    this.id = id;
    name = in.getString();
    jars = in.getStrings();
    loader = loaders.of(jars, in.getString());
    settings = in.getProperties();
  }

  boolean getsRows() {
    return id != 0;
  }

  /** Sets what Hive keeps for each thread. */
  void enter() {
    Thread.currentThread().setContextClassLoader(loader);
    if (surroundings != null) {
      surroundings.enter();
    }
  }

  Surroundings surroundings() {
    if (surroundings == null) {
      surroundings = new Surroundings(this);
    }
    return surroundings;
  }

  Class<?> load() {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      throw new Refusal("is " + notFound());
    }
  }

  /** Says where a class was looked for. */
  String notFound() {
    List<String> places = new ArrayList<>();
    for (String jar : jars) {
      places.add(jar + (!jar.startsWith("/") ? " (not a local file)" : new File(jar).exists() ? "" : " (missing)"));
    }
    return (jars.isEmpty() ? "not found" : "not in " + String.join(", ", places)) + ". ADD JAR the jar that has it";
  }

  Object instantiate() throws ReflectiveOperationException {
    Class<?> loaded = load();
    if (Modifier.isAbstract(loaded.getModifiers())) {
      throw new Refusal("is abstract");
    }
    try {
      Constructor<?> constructor = loaded.getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (NoSuchMethodException e) {
      throw new Refusal("needs a constructor without parameters");
    }
  }

  /** Whether the code of a class, or of one that lies between it and `base`, names another class. */
  static boolean mentions(Class<?> user, Class<?> base, String simpleName) throws IOException {
    for (Class<?> level = user; level != null && level != base && level != Object.class; level = level.getSuperclass()) {
      ByteArrayOutputStream code = new ByteArrayOutputStream();
      try (InputStream file = level.getResourceAsStream("/" + level.getName().replace('.', '/') + ".class")) {
        byte[] piece = new byte[8192];
        for (int size; file != null && (size = file.read(piece)) > 0; ) {
          code.write(piece, 0, size);
        }
      }
      if (code.toString("ISO-8859-1").contains("/" + simpleName)) {
        return true;
      }
    }
    return false;
  }
}
