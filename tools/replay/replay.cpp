#include "tools/replay/replay.h"

#include <exception>
#include <utility>

#include "tools/common/failure.h"
#include "tools/replay/bookmark.h"
#include "tools/replay/contents.h"
#include "tools/replay/notes.h"
#include "tools/replay/rebuild.h"
#include "tools/replay/tape.h"
#include "tools/replay/work_refund.h"
#include "vm/runtime/recording/format.h"

namespace ruse::tools {

class RecordedGame final : public Game {
 public:
  explicit RecordedGame(const RecordingContents& contents) : contents_(&contents) {}

  // Takes in the notes that were made before the tick after this many.
  void catch_up(uint64_t steps) {
    spectacle_.news = {};
    for (; next_note_ < contents_->notes.size() && contents_->notes[next_note_].steps_before <= steps; ++next_note_)
      spectacle_.apply(contents_->notes[next_note_].tag, contents_->notes[next_note_].bytes);
  }
  void set_ticking(bool is_ticking) { spectacle_.news.is_ticking = is_ticking; }
  const Stage* stage() const { return spectacle_.stage ? &*spectacle_.stage : nullptr; }

  ruse_status tick(ruse_world* /*world*/, ruse_time /*now*/) override { throw Failure("a replay keeps its own time"); }
  std::string name_of(ruse_entity entity) const override {
    const auto found = contents_->names.find(entity);
    return found != contents_->names.end() ? found->second : "";
  }
  std::span<const News> peek_news() const override { return spectacle_.news.items; }
  std::vector<News> take_news() override { return spectacle_.news.take(); }
  std::string result_text() const override { return spectacle_.result; }

 private:
  const RecordingContents* contents_;
  Spectacle spectacle_;
  size_t next_note_ = 0;
};

namespace {

Replay::Ending ending_of(ruse_replay_progress event) {
  switch (event) {
    case RUSE_REPLAY_COMPLETE: return Replay::Ending::complete;
    case RUSE_REPLAY_CUT_SHORT: return Replay::Ending::cut_short;
    case RUSE_REPLAY_DIFFERS: return Replay::Ending::differs;
    case RUSE_REPLAY_DAMAGED: return Replay::Ending::damaged;
    default: return Replay::Ending::none;
  }
}

}  // namespace

struct Replay::Place {
  std::shared_ptr<const vm::Bookmark> bookmark;
  RecordedGame game;
  size_t next_piece, events_played;
  uint64_t steps_played;
  uint32_t program_number;
};

class Replay::Player {
 public:
  Player(std::shared_ptr<const Tape> tape, std::vector<Observer*> observers, ReplayOptions options)
      : tape_(std::move(tape)), options_(std::move(options)), simulation(std::move(observers), make_game()) {
    ruse_replay_def def = ruse_replay_def_default();
    def.hooks = simulation.hooks();
    def.user = this;
    def.program_for = program_for;
    def.on_note = [](void* user, const char* tag, const void* bytes, size_t size) {
      if (const auto& hear = static_cast<Player*>(user)->options_.on_note)
        hear(tag, {static_cast<const char*>(bytes), size});
    };
    simulation.add_observer(refund_);
    ruse_replay* opened = nullptr;
    ruse_error error;
    const std::string& start = tape_->pieces().front();
    const ruse_status status = ruse_replay_create(start.data(), start.size(), &def, &opened, &error);
    replay_.reset(opened);
    if (failure_) std::rethrow_exception(failure_);
    if (status != RUSE_OK) throw Failure(error.message);
    follow_world();
    game->catch_up(0);
    tell(&Observer::on_start);
  }

  bool may_grow() const { return !tape_->is_closed(); }

  bool step() {
    while (ending == Ending::none && (has_records() || !may_grow())) {
      // The game moved, and made most of its news, before the agents did.
      if (contents.ticks_next(events_played_++)) game->catch_up(steps_played + 1);
      game->set_ticking(true);
      const ruse_replay_progress event = ruse_replay_step(replay_.get());
      game->set_ticking(false);
      if (event == RUSE_REPLAY_RELOADED) ++program_number;
      follow_world();
      if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
      ending = ending_of(event);
      problem = ruse_replay_error(replay_.get());
      if (event == RUSE_REPLAY_RELOADED) tell(&Observer::after_reload);
      if (event == RUSE_REPLAY_LOADED) tell(&Observer::after_load);
      if (event != RUSE_REPLAY_TICKED) continue;
      ++steps_played;
      tell(&Observer::after_tick);
      return true;
    }
    return false;
  }

  Place place() const {
    return {vm::make_bookmark(replay_.get()), *game, next_piece_, events_played_, steps_played, program_number};
  }

  void go_to(const Place& place) {
    vm::go_to(replay_.get(), *place.bookmark);
    *game = place.game;
    next_piece_ = place.next_piece;
    events_played_ = place.events_played;
    steps_played = place.steps_played;
    program_number = place.program_number;
    ending = Ending::none;
    problem.clear();
    follow_world();
  }

 private:
  // Goes on to the tape's next piece when one is used up.
  bool has_records() {
    vm::RecordReader& reader = vm::reader_of(replay_.get());
    const auto is_used_up = [&] { return reader.peek().kind == vm::RecordKind::none && !reader.is_damaged(); };
    for (; is_used_up() && next_piece_ < tape_->pieces().size(); ++next_piece_)
      reader.go_on_with(tape_->pieces()[next_piece_].data(), tape_->pieces()[next_piece_].size());
    return !is_used_up();
  }

  std::unique_ptr<Game> make_game() {
    auto made = std::make_unique<RecordedGame>(contents);
    game = made.get();
    return made;
  }

  static const ruse_program* program_for(void* user, uint32_t number, const void* bytecode, size_t size) {
    auto& player = *static_cast<Player*>(user);
    player.simulation.is_loading_ = true;
    try {
      if (number == player.rebuilt.size()) {
        player.rebuilt.emplace_back();
        player.rebuilt.back() = player.build(number, {static_cast<const uint8_t*>(bytecode), size});
      }
    } catch (...) {
      player.failure_ = std::current_exception();
    }
    return player.failure_ ? nullptr : player.rebuilt[number].program.get();
  }

  Rebuilt build(uint32_t number, std::span<const uint8_t> bytecode) const {
    const syntax::Sources& recorded = contents.sources.at(number);
    std::optional<std::string> replacement = recorded.count() == 0 ? options_.missing_source : std::nullopt;
    if (number == 0 && options_.source) replacement = options_.source;
    const bool is_replaced = replacement.has_value();
    const bool is_native = options_.engine != driver::Engine::vm;
    if (!is_replaced && recorded.count() == 0 && is_native)
      throw Failure("the recording holds no source, which native code is made from");
    if (!is_replaced && (recorded.count() == 0 || (!options_.tracing && !is_native))) return {};
    driver::Options compiler = is_replaced ? options_.compiler : options_to_read(recorded);
    compiler.optimise = options_.compiler.optimise;
    compiler.cache_folder = options_.compiler.cache_folder;
    compiler.lowering.tracing = options_.tracing.value_or(lower::Tracing::none);
    return rebuild(is_replaced ? *replacement : recorded.path(0), compiler, options_.engine, bytecode);
  }

  void follow_world() {
    simulation.follow(ruse_replay_world(replay_.get()));
    refund_.is_on = rebuilt[program_number].program != nullptr;
  }
  void tell(void (Observer::*news)(Simulation&)) {
    for (Observer* observer : simulation.audience()) (observer->*news)(simulation);
  }

  const std::shared_ptr<const Tape> tape_;
  const ReplayOptions options_;
  const std::shared_ptr<std::deque<Rebuilt>> programs_ =
      options_.programs ? options_.programs : std::make_shared<std::deque<Rebuilt>>();
  size_t next_piece_ = 1;
  size_t events_played_ = 0;
  std::exception_ptr failure_;  // which could not be thrown through the runtime
  WorkRefund refund_;

 public:
  const RecordingContents& contents = tape_->contents();
  std::deque<Rebuilt>& rebuilt = *programs_;  // by program; empty where the recorded one runs
  RecordedGame* game = nullptr;
  Simulation simulation;
  uint64_t steps_played = 0;
  uint32_t program_number = 0;
  Ending ending = Ending::none;
  std::string problem;

 private:
  std::unique_ptr<ruse_replay, decltype(&ruse_replay_destroy)> replay_{nullptr, ruse_replay_destroy};
};

Replay::Replay(std::string bytes, std::vector<Observer*> observers, const ReplayOptions& options)
    : Replay(std::make_shared<const Tape>(std::move(bytes)), std::move(observers), options) {}

Replay::Replay(std::shared_ptr<const Tape> tape, std::vector<Observer*> observers, const ReplayOptions& options)
    : player_(std::make_unique<Player>(std::move(tape), std::move(observers), options)) {}

Replay::~Replay() = default;

bool Replay::step() { return player_->step(); }
uint64_t Replay::steps_played() const { return player_->steps_played; }
uint64_t Replay::step_count() const { return player_->contents.step_count; }
bool Replay::may_grow() const { return player_->may_grow(); }
Replay::Ending Replay::ending() const { return player_->ending; }
const std::string& Replay::problem() const { return player_->problem; }
std::shared_ptr<const Replay::Place> Replay::place() const { return std::make_shared<Place>(player_->place()); }
void Replay::go_to(const Place& place) { player_->go_to(place); }
Simulation& Replay::simulation() { return player_->simulation; }
uint32_t Replay::program_number() const { return player_->program_number; }
bool Replay::is_recompiled() const { return player_->rebuilt[program_number()].program != nullptr; }
const Stage* Replay::stage() const { return player_->game->stage(); }

const syntax::Sources& Replay::sources() const {
  return is_recompiled() ? player_->rebuilt[program_number()].sources : player_->contents.sources[program_number()];
}

}  // namespace ruse::tools
