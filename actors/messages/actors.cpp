#include "actors/messages/actors.hpp"

#include <caf/make_message.hpp>
#include <new>

namespace hq {
namespace {

Error current_exception_as_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return execution_error("Out of memory");
  } catch (const std::exception& exception) {
    return internal_error(exception.what());
  }
}

}  // namespace

caf::error as_reply(const Error& error) {
  return {1, caf::atom("hq"), caf::make_message(std::make_shared<const Error>(error))};
}

caf::error current_error() {
  return as_reply(current_exception_as_error());
}

Error to_error(const caf::error& error) {
  if (error.context().match_elements<ErrorPtr>()) {
    return *error.context().get_as<ErrorPtr>(0);
  }
  return internal_error("An actor failed: " + to_string(error));
}

}  // namespace hq
