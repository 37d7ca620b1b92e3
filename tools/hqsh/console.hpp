#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// The standard streams, unbuffered so that rows and messages keep their order in one pipe.
namespace hq {

/// Thrown when nobody reads standard output any more, as after `| head`.
struct OutputClosed {};

/// Occupies the descriptors of standard streams that are closed. The catalog's files would else get them, and
/// be overwritten with rows and messages.
void reserve_standard_streams();

/// Throws `OutputClosed`, or an execution error when the disk is full.
void print_output(std::string_view text);
/// To standard error.
void print_message(std::string_view text);

/// Adds what `descriptor` has ready to `text`, waiting for at least a byte. Returns false at the end.
/// Throws an execution error that names `source`, or a cancelled error after a signal to stop.
bool read_more(int descriptor, std::string_view source, std::string& text);

/// How many columns of a terminal UTF-8 text takes.
size_t display_width(std::string_view text);

}  // namespace hq
