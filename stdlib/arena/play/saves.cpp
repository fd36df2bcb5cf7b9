// The state as bytes: "RUSEAREN", a version, the scene's fingerprint, the fields in the order of `visit_fields`, and a
// checksum of all that. Every number is 8 bytes, little-endian.
#include <algorithm>
#include <bit>
#include <cmath>
#include <type_traits>

#include "stdlib/arena/play/game.h"

namespace ruse::arena {
namespace {

constexpr std::string_view save_magic = "RUSEAREN";
constexpr uint64_t save_version = 2;
constexpr size_t word_size = 8;

uint64_t fnv1a(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

template <class Archive, class Record>
void visit_fields(Archive& archive, Record& it) {
  using Plain = std::remove_const_t<Record>;
  if constexpr (std::is_same_v<Plain, Point>) {
    archive(it.x, it.y);
  } else if constexpr (std::is_same_v<Plain, Stride>) {
    archive(it.to, it.face, it.speed, it.strategy, it.until, it.turns);
  } else if constexpr (std::is_same_v<Plain, Activity>) {
    archive(it.kind, it.ticket, it.subject, it.aim, it.started, it.ends, it.played, it.struck);
    if (archive.version >= 2) archive(it.is_spoiled);
  } else if constexpr (std::is_same_v<Plain, Affliction>) {
    archive(it.until, it.next_pulse, it.source, it.active);
  } else if constexpr (std::is_same_v<Plain, Posture>) {
    archive(it.full, it.strain, it.recovers_at, it.staggered_until);
  } else if constexpr (std::is_same_v<Plain, Reservation>) {
    archive(it.thing, it.ticket);
  } else if constexpr (std::is_same_v<Plain, Body>) {
    archive(it.name, it.entity, it.thing, it.team, it.present, it.returns_at, it.position, it.home, it.facing,
            it.radius, it.turn_speed, it.health, it.full_health, it.inside, it.stride, it.blocked, it.detour, it.shove,
            it.activity, it.recovery, it.items, it.afflictions, it.hits, it.misses, it.damage_dealt);
    if (archive.version >= 2)
      archive(it.speed, it.walked_at, it.gives_way_to, it.gives_way_until, it.posture, it.reservations);
  } else {
    archive(it.now, it.bodies);
  }
}

class SaveWriter {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }

  static constexpr uint64_t version = save_version;
  std::string bytes;

 private:
  template <class Value>
  void write(const Value& value) {
    if constexpr (std::is_same_v<Value, float>) {
      write(std::bit_cast<uint32_t>(value));
    } else if constexpr (std::is_scalar_v<Value>) {
      for (size_t i = 0; i < word_size; ++i) bytes += static_cast<char>(static_cast<uint64_t>(value) >> (8 * i));
    } else if constexpr (requires { value.size(); }) {
      write(value.size());
      for (const auto& item : value) write_item(item);
    } else {
      visit_fields(*this, value);
    }
  }

  void write_item(char character) { bytes += character; }
  void write_item(const auto& item) { write(item); }
};

class SaveReader {
 public:
  explicit SaveReader(std::string_view bytes) : rest_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }

  uint64_t word() {
    uint64_t value = 0;
    for (size_t i = 0; i < word_size; ++i) value |= uint64_t{byte()} << (8 * i);
    return value;
  }

  bool read_all() const { return sound_ && rest_.empty(); }

  uint64_t version = save_version;

 private:
  uint8_t byte() {
    sound_ &= !rest_.empty();
    if (!sound_) return 0;
    const char first = rest_.front();
    rest_.remove_prefix(1);
    return static_cast<uint8_t>(first);
  }

  template <class Value>
  void read(Value& value) {
    if constexpr (std::is_same_v<Value, float>) {
      value = std::bit_cast<float>(static_cast<uint32_t>(word()));
      sound_ &= std::isfinite(value);
    } else if constexpr (std::is_scalar_v<Value>) {
      value = static_cast<Value>(word());
    } else if constexpr (requires { value.size(); }) {
      for (uint64_t count = word(); count > 0 && sound_; --count) value.push_back(item<typename Value::value_type>());
    } else {
      visit_fields(*this, value);
    }
  }

  template <class Item>
  Item item() {
    if constexpr (std::is_same_v<Item, char>) return static_cast<char>(byte());
    Item value{};
    read(value);
    return value;
  }

  std::string_view rest_;
  bool sound_ = true;
};

// Covers what a state refers to by index, and the ground that it stands on. Tuning a move does not change it.
uint64_t fingerprint(const Scene& scene) {
  SaveWriter out;
  out(scene.width, scene.height, scene.teams);
  for (const Wall& wall : scene.walls) out(wall.x, wall.y, wall.width, wall.height);
  for (const Effect& effect : scene.effects) out(effect.name);
  for (const Item& item : scene.items) out(item.name);
  for (const Character& character : scene.characters) out(character.name);
  for (const Thing& thing : scene.things) out(thing.name);
  return fnv1a(out.bytes);
}

bool is_index(int32_t index, size_t count) { return index >= nothing && index < static_cast<int64_t>(count); }
// Leaves room for any sum or difference that the arena takes.
bool is_time(ruse_time time) { return time >= 0 && time < RUSE_NEVER / 2; }
bool is_place(Point place) { return std::abs(place.x) <= 1e4f && std::abs(place.y) <= 1e4f; }
bool is_count(int32_t count) { return count >= 0 && count < INT32_MAX / 2; }

bool is_sound(const Activity& activity, const State& state, const Scene& scene) {
  const bool names_an_item = activity.subject != nothing && is_index(activity.subject, scene.items.size());
  return activity.kind >= Activity::Kind::none && activity.kind <= Activity::Kind::evasion &&
         (activity.kind != Activity::Kind::item || names_an_item) && is_index(activity.aim, state.bodies.size()) &&
         is_time(activity.started) && activity.started <= std::min(state.now, activity.ends) &&
         activity.played <= std::min(state.now, activity.ends) - activity.started;
}

bool is_sound(const Posture& posture) {
  return posture.strain >= 0 && posture.strain <= posture.full && is_time(posture.recovers_at) &&
         is_time(posture.staggered_until);
}

bool is_sound(const Body& body, const State& state, const Scene& scene) {
  const auto sound_affliction = [&](const Affliction& it) {
    return is_time(it.until) && is_time(it.next_pulse) && is_index(it.source, state.bodies.size());
  };
  return is_index(body.thing, scene.things.size()) && is_index(body.inside, state.bodies.size()) &&
         is_place(body.position) && is_place(body.shove) && is_place(body.stride.to) && is_place(body.stride.face) &&
         std::abs(body.facing) <= 360 && body.full_health >= 1 && body.turn_speed >= 0 && is_time(body.recovery) &&
         (body.detour == 1 || body.detour == -1) && is_count(body.hits) && is_count(body.misses) &&
         is_time(body.stride.until) && is_time(body.walked_at) && is_sound(body.posture) &&
         is_sound(body.activity, state, scene) && body.items.size() == scene.items.size() &&
         std::all_of(body.items.begin(), body.items.end(), is_count) &&
         body.afflictions.size() == scene.effects.size() &&
         std::all_of(body.afflictions.begin(), body.afflictions.end(), sound_affliction);
}

// Returns why the bytes are refused, or null.
const char* read_state(std::string_view bytes, const Scene& scene, State& state) {
  constexpr const char* damaged = "the arena's save is damaged or cut short";
  if (!bytes.starts_with(save_magic)) return "this is not a save of an arena";
  if (bytes.size() < save_magic.size() + 3 * word_size) return damaged;
  const std::string_view checked = bytes.substr(0, bytes.size() - word_size);
  SaveReader in(checked.substr(save_magic.size()));
  in.version = in.word();
  if (in.version < 1 || in.version > save_version) return "the arena's save is from another version of Ruse";
  if (SaveReader(bytes.substr(checked.size())).word() != fnv1a(checked)) return damaged;
  if (in.word() != fingerprint(scene)) return "the save is of another scene";
  in(state);
  for (size_t i = 0; i < std::min(state.bodies.size(), scene.characters.size()); ++i)
    state.bodies[i].is_bodiless = !scene.characters[i].has_body;
  const auto sound = [&](const Body& body) { return is_sound(body, state, scene); };
  return in.read_all() && is_time(state.now) && std::all_of(state.bodies.begin(), state.bodies.end(), sound) ? nullptr
                                                                                                             : damaged;
}

}  // namespace

std::string Arena::save() const {
  SaveWriter out{std::string(save_magic)};
  out(save_version, fingerprint(scene()), state());
  out(fnv1a(out.bytes));
  return std::move(out.bytes);
}

bool Arena::load(std::string_view bytes, std::string& error) {
  State loaded;
  if (const char* refusal = read_state(bytes, scene(), loaded)) {
    error = refusal;
    return false;
  }
  restore(std::move(loaded));
  return true;
}

}  // namespace ruse::arena
