// The little game that every implementation plays in: it owns the senses, posts events and performs moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace ruse::bench {

inline constexpr int ticks_per_second = 60;
// `dense` is `boss` in fast motion, so that it makes a like mix of decisions with no sleep between them.
inline constexpr int dense_ticks_per_second = 2;
inline constexpr int ticks_per_run = 600;
inline constexpr uint64_t world_seed = 1;

// ../csharp repeats Script, EventKind, Event, Stage and perform_move.
enum class Script : uint8_t { boss, machine, planner };

struct Workload {
  std::string_view name;
  Script script;
  int shortest_move;  // in ticks
  int longest_move;
  int tick_rate = ticks_per_second;
};

inline constexpr Workload workloads[] = {{"boss", Script::boss, 30, 60},
                                         {"dense", Script::boss, 1, 1, dense_ticks_per_second},
                                         {"machine", Script::machine, 4, 12},
                                         {"planner", Script::planner, 10, 30}};

// The name of the script's .ruse and .lua files.
std::string_view name_of(Script script);

enum class EventKind : uint8_t { burning, used_item, damaged, noise };

struct Event {
  uint32_t agent;
  EventKind kind;
  float amount;  // of damage
};

// What a move needs to know of the game. It is global so that a bare function pointer can start one.
struct Stage {
  uint64_t tick_bits;
  uint32_t shortest_move;
  uint32_t move_lengths;
};
inline Stage stage;
inline thread_local uint64_t checksum;

// Adds (agent, tick, move) to the checksum, and gives the move's length in ticks: negative if it is going to fail,
// as 1 in 20 does. Each implementation reaches this through exactly one call.
inline int perform_move(uint32_t agent, uint32_t move) {
  uint64_t hash = (uint64_t{agent} << 24 | stage.tick_bits | move) * 0x9E3779B97F4A7C15ULL;
  hash ^= hash >> 29;
  checksum += hash;
  const auto length = static_cast<int>(stage.shortest_move + ((hash >> 48) * stage.move_lengths >> 16));
  return static_cast<uint16_t>(hash >> 16) < 65536 / 20 ? -length : length;
}

// The same, never inlined.
int start_move(uint32_t agent, uint32_t move);

// How the game drives the minds. See "The implementations" in docs/performance.md.
enum class Drive : uint8_t {
  arrays,    // senses lie in its arrays, and it says at the start of a move how that will end
  finishes,  // it finishes each move by a call, and hears of each end
  calls,     // it also sets each sense by a call
};

// The minds of all the agents, in one implementation.
class Minds {
 public:
  virtual ~Minds() = default;
  virtual void tick(int tick, std::span<const Event> events) = 0;
  // All the memory that the agents and their scheduler hold.
  virtual size_t bytes() = 0;
  // See Mover. 0 unless the game finishes their moves.
  virtual uint64_t checksum_of_ends() { return 0; }
};

class Game {
 public:
  Game(const Workload& workload, uint32_t agent_count);

  const Workload& workload() const { return workload_; }
  uint32_t agent_count() const { return agent_count_; }
  // Both can be read up to the next multiple of 64 agents.
  const float* distances() const { return distances_.data(); }
  const int32_t* healths() const { return healths_.data(); }

  // Runs all the ticks, and gives the checksum. This alone is timed, and counted by count.sh.
  uint64_t play(Minds& minds);

 private:
  const Workload& workload_;
  uint32_t agent_count_;
  std::vector<int32_t> phases_;
  std::vector<float> distances_;
  std::vector<int32_t> healths_;
  std::vector<Event> events_;
};

}  // namespace ruse::bench
