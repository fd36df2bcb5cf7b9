#include "link/protocol.h"

#include <algorithm>
#include <cstring>

namespace ruse::game_link {
namespace {

constexpr std::string_view protocol_name = "RULK0001";
constexpr size_t half_of_secret = RUSE_LINK_SECRET_SIZE / 2;
constexpr size_t header_size = 9;

template <class Number>
void put_number(std::string& bytes, Number number) {
  for (size_t place = 0; place < sizeof number; ++place) bytes += static_cast<char>(uint64_t{number} >> 8 * place);
}

void put_text(std::string& bytes, std::string_view text) {
  put_number(bytes, static_cast<uint32_t>(text.size()));
  bytes += text;
}

// Past the end it gives zeros, and is no longer whole.
struct FieldReader {
  std::string_view take(size_t size) {
    is_whole = is_whole && size <= left.size();
    const std::string_view taken = left.substr(0, is_whole ? size : 0);
    left.remove_prefix(taken.size());
    return taken;
  }

  template <class Number>
  Number number() {
    const std::string_view bytes = take(sizeof(Number));
    uint64_t value = 0;
    for (size_t place = 0; place < bytes.size(); ++place)
      value |= uint64_t{static_cast<uint8_t>(bytes[place])} << 8 * place;
    return static_cast<Number>(value);
  }

  std::string text() { return std::string(take(number<uint32_t>())); }

  std::string_view left;
  bool is_whole = true;
};

}  // namespace

std::string greeting_for(std::string_view secret) {
  return std::string(protocol_name).append(secret.substr(0, half_of_secret));
}

std::string_view welcome_for(std::string_view secret) { return secret.substr(half_of_secret); }

bool is_same_secret(std::string_view given, std::string_view wanted) {
  if (given.size() != wanted.size()) return false;
  volatile char difference = 0;
  for (size_t place = 0; place < given.size(); ++place)
    difference = static_cast<char>(difference | (given[place] ^ wanted[place]));
  return difference == 0;
}

void append_message(std::string& stream, Kind kind, std::string_view bytes) {
  const auto size = static_cast<uint32_t>(bytes.size());
  put_number(stream, size);
  put_number(stream, ~size);
  put_number(stream, static_cast<uint8_t>(kind));
  stream += bytes;
}

void MessageReader::add(std::string_view bytes) {
  buffer_.erase(0, std::exchange(taken_, 0));
  buffer_ += bytes;
}

std::optional<Message> MessageReader::take() {
  if (is_garbled_ || buffer_.size() - taken_ < header_size) return std::nullopt;
  FieldReader fields{std::string_view(buffer_).substr(taken_)};
  const auto size = fields.number<uint32_t>();
  const auto inverted = fields.number<uint32_t>();
  const auto kind = static_cast<Kind>(fields.number<uint8_t>());
  is_garbled_ = size != ~inverted || size > max_message_size || kind < Kind::welcome || kind > Kind::reload;
  if (is_garbled_ || size > fields.left.size()) return std::nullopt;
  taken_ += header_size + size;
  return Message{kind, std::string(fields.take(size))};
}

std::string encode(const KeyWrite& write) {
  std::string bytes;
  put_number(bytes, write.agent);
  put_text(bytes, write.key);
  put_number(bytes, write.offset);
  put_number(bytes, static_cast<uint8_t>(write.is_text));
  put_text(bytes, write.value);
  return bytes;
}

std::optional<KeyWrite> decode_key_write(std::string_view bytes) {
  FieldReader fields{bytes};
  KeyWrite write{fields.number<ruse_entity>(), fields.text(), fields.number<uint32_t>(), fields.number<uint8_t>() != 0,
                 fields.text()};
  if (!fields.is_whole || !fields.left.empty()) return std::nullopt;
  return write;
}

std::string encode(const Patch& patch) {
  std::string bytes;
  put_text(bytes, patch.bytecode);
  for (const auto& [name, text] : patch.sources) {
    put_text(bytes, name);
    put_text(bytes, text);
  }
  return bytes;
}

std::optional<Patch> decode_patch(std::string_view bytes) {
  constexpr size_t most_files = 100'000;
  FieldReader fields{bytes};
  Patch patch{fields.text()};
  while (fields.is_whole && !fields.left.empty() && patch.sources.size() < most_files) {
    std::string name = fields.text();
    patch.sources.emplace_back(std::move(name), fields.text());
  }
  if (!fields.is_whole || !fields.left.empty()) return std::nullopt;
  return patch;
}

std::string carry_out(ruse_world* world, const KeyWrite& write) {
  const ruse_program* program = ruse_world_program(world);
  ruse_agent_info agent;
  ruse_key key = RUSE_NOT_FOUND;
  if (ruse_agent_describe(world, write.agent, &agent))
    key = ruse_agent_type_key(program, agent.type, write.key.c_str());
  if (key == RUSE_NOT_FOUND) key = ruse_key_find(program, write.key.c_str());
  ruse_key_info info;
  ruse_type_info type;
  if (!ruse_key_describe(program, key, &info) || !ruse_type_describe(program, info.type, &type))
    return "the game's program has no such key";

  const size_t size = write.is_text ? sizeof(ruse_string) : write.value.size();
  if (write.offset > type.size || size > type.size - write.offset) return "the value does not fit the key";
  const bool is_of_world = info.kind == RUSE_KEY_WORLD_SENSE;
  std::string whole(type.size, '\0');
  ruse_status status = is_of_world ? ruse_world_sense_read(world, key, whole.data(), whole.size())
                                   : ruse_key_read(world, write.agent, key, whole.data(), whole.size());
  ruse_string string = 0;
  if (status == RUSE_OK && write.is_text) status = ruse_string_intern(world, write.value.c_str(), &string);
  if (status != RUSE_OK) return ruse_world_error(world);
  std::copy_n(write.is_text ? reinterpret_cast<const char*>(&string) : write.value.data(), size,
              whole.begin() + write.offset);
  status = is_of_world ? ruse_world_sense_write(world, key, whole.data(), whole.size())
                       : ruse_key_write(world, write.agent, key, whole.data(), whole.size());
  return status == RUSE_OK ? "" : ruse_world_error(world);
}

}  // namespace ruse::game_link
