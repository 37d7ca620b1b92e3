package hq;

/** An object of a user's class, set up for one use in a statement. */
abstract class Instance {
  final UserClass source;

  Instance(UserClass source) {
    this.source = source;
  }

  /** Works on one batch. */
  abstract void call(Input in, Output out, Lane lane) throws Exception;

  void close() throws Exception {}
}
