package example;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.io.Text;

/** Tells which method Hive's rules choose, and what they make of the arguments. */
public class Overloads extends UDF {
  public String evaluate(long number) {
    return "long " + number;
  }

  public String evaluate(Double number) {
    return "double " + number;
  }

  public Text evaluate(Text first, String... more) {
    return new Text("texts " + first + " " + String.join("+", more));
  }

  public List<Integer> evaluate(List<String> words) {
    if (words == null) {
      return null;
    }
    List<Integer> lengths = new ArrayList<>();
    for (String word : words) {
      lengths.add(word == null ? null : word.length());
    }
    return lengths;
  }

  public Integer evaluate(Map<String, Integer> counts, String key) {
    return counts == null ? null : counts.get(key);
  }
}
