package example;

import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

@Description(name = "initials", value = "_FUNC_(name) - The first letter of each word.")
public class Initials extends UDF {
  public String evaluate(String name) {
    if (name == null) {
      return null;
    }
    StringBuilder letters = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) != ' ' && (i == 0 || name.charAt(i - 1) == ' ')) {
        letters.append(Character.toUpperCase(name.charAt(i)));
      }
    }
    return letters.toString();
  }
}
