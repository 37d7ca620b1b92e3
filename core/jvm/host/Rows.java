package hq;

import java.util.ArrayList;
import java.util.List;

/** Collects rows as the columns of a batch. */
final class Rows {
  private final List<Writers.Writer> writers = new ArrayList<>();
  private final List<Output> columns = new ArrayList<>();
  private int count;

  /** The writer gets whole rows. */
  void addColumn(Writers.Writer writer) {
    writers.add(writer);
    columns.add(new Output());
  }

  void clear() {
    columns.forEach(Output::clear);
    count = 0;
  }

  void add(Object row) throws Exception {
    for (int i = 0; i < writers.size(); i++) {
      writers.get(i).write(row, columns.get(i));
    }
    count++;
  }

  void writeTo(Output out) {
    out.putInt(count);
    columns.forEach(out::putColumn);
  }
}
