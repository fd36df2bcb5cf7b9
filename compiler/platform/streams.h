// The standard streams. A file or a pipe carries exact bytes, and a terminal carries UTF-8.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ruse::platform {

enum class Stream : uint8_t { input, output, error };

bool is_terminal(Stream stream);
// Whether it is a terminal that takes escape codes, for colours and the like.
bool takes_escape_codes(Stream stream);

// These give 0, or the `errno` of a failure. That is EPIPE if the reader has gone.
int write(Stream stream, std::string_view bytes);
int flush(Stream stream);

// Waits for some bytes of standard input, and gives none at its end. A terminal gives a line, which the user has edited
// by its own means, or none after Ctrl-C. It throws a std::system_error if the input cannot be read.
std::string read_input();
// Whether `read_input` has something to give, or the end, within that time.
bool wait_for_input(int milliseconds);

// The keys that end a terminal's input, for a message.
std::string_view end_of_input_keys();

}  // namespace ruse::platform
