package hq;

import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;

/**
 * A thread that answers the requests of one pair of pipes; wire.hpp describes them. It loads users' classes for itself,
 * because code that was written for MapReduce does not expect a second thread in its static fields.
 */
final class Lane implements Runnable {
  private enum Request { INSPECT, OPEN_FUNCTION, OPEN_SERDE, CALL, CLOSE }

  private enum Status { DONE, FAILED, BROKEN, WORKING }

  private final File requestPipe;
  private final File replyPipe;
  private final Loaders loaders = new Loaders();
  private final Map<Integer, Instance> instances = new HashMap<>();
  private final Output reply = new Output();
  private OutputStream replies;

  /** What a failure is blamed on. */
  private UserClass subject;
  private int row;

  private volatile boolean signDue;
  private volatile boolean inUse;
  private volatile boolean wasUsed;

  Lane(File requestPipe, File replyPipe) {
    this.requestPipe = requestPipe;
    this.replyPipe = replyPipe;
  }

  /** For the clock's thread. Tells whether the lane has been in use since the last tick. */
  boolean tick() {
    signDue = true;
    boolean used = inUse || wasUsed;
    wasUsed = false;
    return used;
  }

  /** Called before each row. Now and then it tells hq that a slow batch is not stuck. */
  void reach(int row) throws IOException {
    this.row = row;
    if (signDue) {
      signDue = false;
      replies.write(new byte[] {1, 0, 0, 0, (byte) Status.WORKING.ordinal()});
    }
  }

  @Override
  public void run() {
    try (DataInputStream requests = new DataInputStream(new FileInputStream(requestPipe));
        OutputStream opened = new FileOutputStream(replyPipe)) {
      replies = opened;
      byte[] bytes = new byte[0];
      while (true) {
        int size = Integer.reverseBytes(requests.readInt());
        inUse = true;
        if (size > bytes.length) {
          bytes = new byte[size];
        }
        requests.readFully(bytes, 0, size);
        answer(new Input(bytes, 0, size));
        reply.writeFrameTo(replies);
        wasUsed = true;
        inUse = !instances.isEmpty();
      }
    } catch (IOException e) {
      // hq has gone, which the main thread notices too.
      inUse = false;
    } catch (Throwable e) {
      new PrintStream(new FileOutputStream(FileDescriptor.err)).println(e);
      Runtime.getRuntime().halt(1);
    }
  }

  private void answer(Input request) {
    row = -1;
    subject = null;
    try {
      reply.startFrame().putByte(Status.DONE.ordinal());
      dispatch(request);
    } catch (Throwable thrown) {
      Failure failure = new Failure(subject, thrown);
      if (failure.isFatal()) {
        // Makes room for the message, if memory has run out.
        instances.clear();
      }
      thrown.printStackTrace();
      reply.startFrame().putByte((failure.isFatal() ? Status.BROKEN : Status.FAILED).ordinal());
      reply.putInt(failure.code()).putInt(row).putText(failure.message());
    }
  }

  private void dispatch(Input in) throws Exception {
    Request request = Request.values()[in.getByte()];
    int id = in.getInt();
    if (request == Request.CALL || request == Request.CLOSE) {
      Instance instance = request == Request.CALL ? instances.get(id) : instances.remove(id);
      subject = instance.source;
      subject.enter();
      if (request == Request.CALL) {
        instance.call(in, reply, this);
      } else {
        instance.close();
      }
      return;
    }
    subject = new UserClass(in, loaders, id);
    subject.enter();
    if (request == Request.INSPECT) {
      Functions.inspect(subject, reply);
      return;
    }
    Instance instance =
        request == Request.OPEN_SERDE ? new Records(subject, in, reply) : Functions.open(subject, in, reply);
    if (subject.getsRows()) {
      instances.put(id, instance);
    }
  }
}
