// Lets Python use libhq.so, and so stand for a program that has no part in hq's build.
#include <hq/arrow.hpp>
#include <hq/engine.hpp>

extern "C" {

hq::Session* open_session(const char* warehouse) {
  return new hq::Session(hq::Engine({.warehouse = warehouse}).open_session());
}

void submit(const hq::Session* session, const char* text, ArrowArrayStream* out) {
  hq::export_arrow_stream(session->submit(text), out);
}

void close_session(const hq::Session* session) {
  delete session;
}
}
