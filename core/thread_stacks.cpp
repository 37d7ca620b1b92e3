#include "core/thread_stacks.hpp"

#include <fmt/core.h>
#include <pthread.h>

#include <cstring>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace hq {

void reserve_thread_stacks() {
  pthread_attr_t attributes;
  int failure = pthread_getattr_default_np(&attributes);
  if (failure == 0) {
    size_t bytes = 0;
    pthread_attr_getstacksize(&attributes, &bytes);
    if (bytes < engine_stack_bytes) {
      pthread_attr_setstacksize(&attributes, engine_stack_bytes);
      failure = pthread_setattr_default_np(&attributes);
    }
    pthread_attr_destroy(&attributes);
  }
  if (failure != 0) {
    throw execution_error(fmt::format("Cannot set the size of threads' stacks: {}", std::strerror(failure)));
  }
}

}  // namespace hq
