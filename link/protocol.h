// What a game and a tool say to each other.
//
// The tool begins with a greeting, which holds the first half of the secret. The game answers with the second half, so
// each knows the other. All else is messages: a 32-bit size, the same with every bit inverted, a kind, and the bytes.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ruse/link.h"

namespace ruse::game_link {

using Clock = std::chrono::steady_clock;

// A hold lapses unless the tool asks for it again, so a tool that hangs cannot stop the game for good.
inline constexpr std::chrono::milliseconds hold_lease(3000);
inline constexpr std::chrono::milliseconds time_to_greet(2000);
inline constexpr size_t max_message_size = size_t{256} << 20;

enum class Kind : uint8_t {
  // From the game.
  welcome = 1,  // the second half of the secret
  recording,    // its next bytes
  answer,       // to each `set_key` and `reload`: nothing, or why it was refused
  farewell,     // why the game drops the tool
  // From the tool.
  hold,
  run,
  set_key,  // a KeyWrite
  reload,   // a Patch
};

std::string greeting_for(std::string_view secret);
std::string_view welcome_for(std::string_view secret);
// It takes as long wherever the two differ.
bool is_same_secret(std::string_view given, std::string_view wanted);

void append_message(std::string& stream, Kind kind, std::string_view bytes = {});

struct Message {
  Kind kind;
  std::string bytes;
};

// Cuts untrusted bytes into messages. It holds no more than has really come.
class MessageReader {
 public:
  void add(std::string_view bytes);
  // Nothing if the next message is not whole yet, or if the stream is garbled.
  std::optional<Message> take();
  [[nodiscard]] bool is_garbled() const { return is_garbled_; }

 private:
  std::string buffer_;
  size_t taken_ = 0;
  bool is_garbled_ = false;
};

// A new value for a key, or for a part of one.
struct KeyWrite {
  ruse_entity agent = RUSE_NO_ENTITY;  // it does not matter for a world sense
  std::string key;                     // its full name
  uint32_t offset = 0;
  bool is_text = false;  // `value` is the text of a string, which only the game's world can give a number
  std::string value;
};

struct Patch {
  std::string bytecode;
  std::vector<std::pair<std::string, std::string>> sources;  // each name and text; the main file comes first
};

std::string encode(const KeyWrite& write);
std::string encode(const Patch& patch);
// These give nothing for bytes that make no sense.
std::optional<KeyWrite> decode_key_write(std::string_view bytes);
std::optional<Patch> decode_patch(std::string_view bytes);

// Gives nothing, or why it is refused.
std::string carry_out(ruse_world* world, const KeyWrite& write);

}  // namespace ruse::game_link
