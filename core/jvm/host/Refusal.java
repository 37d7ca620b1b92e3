package hq;

/** What the host itself has against a class. The message continues "The Java class X ...". */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Null for the class that the request is about. */
  String className;

  Refusal(String message) {
    super(message);
  }

  static Refusal of(String className, String message) {
    Refusal refusal = new Refusal(message);
    refusal.className = className;
    return refusal;
  }
}
