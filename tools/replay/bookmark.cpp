#include "tools/replay/bookmark.h"

#include <array>
#include <new>
#include <vector>

#include "vm/runtime/recording/replayer.h"
#include "vm/runtime/world/checks.h"

namespace ruse::vm {

// A snapshot has the world's state. The rest is what the replay keeps in the game's stead.
class Bookmark {
 public:
  explicit Bookmark(const Replayer& replay)
      : reader_(replay.reader_),
        calls_(std::to_array(replay.calls_)),
        program_count_(replay.program_count_),
        program_(world_of(replay.world_).program),
        doubles_(replay.world_->host->doubles.begin(), replay.world_->host->doubles.end()) {
    for (const BoundSense& sense : world_of(replay.world_).bound_senses)
      senses_.push_back({sense, {sense.values, sense.values + size_t{sense.count} * sense.stride}});
    require(ruse_snapshot_take(replay.world_, &snapshot_) == RUSE_OK);
  }
  Bookmark(const Bookmark&) = delete;
  ~Bookmark() { ruse_snapshot_destroy(snapshot_); }

  void restore(Replayer& replay) const {
    replay.reader_ = reader_;
    std::ranges::copy(calls_, replay.calls_);
    replay.program_count_ = program_count_;
    replay.is_in_tick_ = false;
    replay.ending_ = RUSE_REPLAY_TICKED;
    replay.error_ = {};

    Host& host = *replay.world_->host;
    host.doubles.truncate(0);
    require(host.doubles.reserve(doubles_.size()));
    for (const auto& program : doubles_) host.doubles.add(program);
    // An empty world takes any program and any senses.
    Owned<World> empty = host.make_world(program_);
    require(static_cast<bool>(empty));
    std::swap(host.world, empty);
    bind_externs(*host.world, nullptr);
    bind_senses(replay);
    require(ruse_snapshot_restore(replay.world_, snapshot_) == RUSE_OK);
  }

 private:
  struct Sense {
    BoundSense binding;
    std::vector<uint8_t> values;
  };

  // All that is asked for has worked before, so only memory can be lacking.
  static void require(bool has_worked) {
    if (!has_worked) throw std::bad_alloc();
  }

  void bind_senses(Replayer& replay) const {
    replay.sense_arrays_.truncate(0);
    require(replay.sense_arrays_.reserve(senses_.size()));
    for (const auto& [sense, values] : senses_) {
      Array<uint8_t>& array = replay.sense_arrays_.add(replay.def.allocator);
      require(array.fill(values.size() + sense.stride));  // never empty, since null would unbind it
      std::ranges::copy(values, array.data());
      require(ruse_sense_bind(replay.world_, sense.type, sense.key, array.data(), sense.stride, sense.stride,
                              sense.count) == RUSE_OK);
    }
  }

  RecordReader reader_;
  std::array<uint32_t, channel_count> calls_;
  uint32_t program_count_;
  const Program& program_;
  std::vector<std::pair<const Program*, uint64_t>> doubles_;
  std::vector<Sense> senses_;
  ruse_snapshot* snapshot_ = nullptr;
};

std::shared_ptr<const Bookmark> make_bookmark(ruse_replay* replay) { return std::make_shared<Bookmark>(*replay); }

void go_to(ruse_replay* replay, const Bookmark& bookmark) { bookmark.restore(*replay); }

}  // namespace ruse::vm
