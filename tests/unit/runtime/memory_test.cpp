// A tick allocates nothing, and any allocation may fail without harm.
#include <cstdlib>
#include <functional>
#include <map>

#include "tests/unit/runtime/scripts.h"

namespace ruse::testing {
namespace {

const char* const busy = R"(
  blackboard { friend: entity?; name = ""; hate: map<entity, float, 4> }
  shared { calls = 0 }
  sense distance = 3.0
  event Poke(by: entity?)
  event Echo
  extern action Swing(power: float) within 1s
  action Combo cooldown 300ms { push Swing(1); push Swing(distance) }
  subtree Pester { plan Combo }
  controller Think every 100ms { subtree Pester }
  machine Moods {
    state Calm { do Think; after 400ms -> Loud }
    state Loud { enter { calls += 1; print("{name} {calls}"); send friend Poke(self) }; after 200ms -> Calm }
  }
  goal Main {
    activate { choose { weight 1: Moods for 2s; weight 1: Combo } }
    interrupt Poke(by) if let who = by { hate[who] += 1; raise Echo; do Combo }
    exit { send friend Poke(none) }
  }
  action Doomed { wait 500ms; print("{1 / (calls - calls)}") }
  agent A { run Main or Doomed })";

// Refuses its nth request, and checks that each block comes back once, with its size.
class Heap {
 public:
  explicit Heap(size_t refuse_at = SIZE_MAX) : refuse_at_(refuse_at) {}
  Heap(const Heap&) = delete;
  ~Heap() { EXPECT_TRUE(blocks_.empty()) << "leaked after refusing request " << refuse_at_; }

  ruse_allocator allocator() { return {allocate, release, this}; }
  size_t requests() const { return requests_; }
  bool has_refused() const { return requests_ > refuse_at_; }

 private:
  static void* allocate(void* user, size_t size) {
    Heap& heap = *static_cast<Heap*>(user);
    if (heap.requests_++ == heap.refuse_at_) return nullptr;
    return heap.blocks_.emplace(std::malloc(size), size).first->first;
  }
  static void release(void* user, void* memory, size_t size) {
    auto& blocks = static_cast<Heap*>(user)->blocks_;
    EXPECT_EQ(blocks.at(memory), size);
    blocks.erase(memory);
    std::free(memory);
  }

  size_t refuse_at_, requests_ = 0;
  std::map<void*, size_t> blocks_;
};

WorldDef def_with(Heap& heap, uint32_t jobs) {
  WorldDef def;
  def.settings.allocator = heap.allocator();
  def.settings.max_requests = 0;
  def.settings.max_requests_per_agent = 4;
  def.action("Swing", [](Agent, Ticket, float) { return ruse_action_succeeds_after(150 * RUSE_MILLISECOND); });
  def.jobs(jobs, [](uint32_t count, Job job) {
    for (uint32_t i = 0; i < count; ++i) job(i);
  });
  return def;
}

TEST(Memory, AgentsThatAllDieInOneTickKeepTheirShareOfRequests) {
  WorldDef def;
  def.settings.max_requests = 0;
  def.settings.max_requests_per_agent = 2;
  def.function("die", [](Agent self) { EXPECT_TRUE(self.destroy()); });
  Level level(R"(
    event Died
    extern fn die()
    action Main { defer { raise Died }; die(); wait 1s }
    agent A { run Main })",
              def);
  for (int i = 0; i < 20; ++i) level.spawn();
  EXPECT_EQ(level.tick(), Lines{});
}

TEST(Memory, ARecordingOwnsUpToARequestThatWasLostForWantOfIt) {
  static bool refuses = false;
  WorldDef def;
  def.settings.allocator = {[](void*, size_t size) { return refuses ? nullptr : std::malloc(size); },
                            [](void*, void* memory, size_t) { std::free(memory); }};
  def.hooks.on_spawned = [](Agent agent, uint64_t) { refuses = agent.alive(); };
  def.function("join", [](Agent self) {
    EXPECT_EQ(ruse_agent_request_spawn(self.world(), 0, 5, 0), RUSE_OK);
    refuses = true;
  });
  Level level("extern fn join(); action Main { join() }; agent A { run Main }", def);
  level.spawn();
  ruse_recording_def recording = ruse_recording_def_default();
  recording.write = [](void*, const void*, size_t) { return true; };
  ASSERT_EQ(ruse_recording_start(level.handle(), &recording), RUSE_OK);
  level.tick();
  ASSERT_FALSE(refuses) << "the spawn needed no memory";
  EXPECT_EQ(ruse_recording_stop(level.handle()), RUSE_ERROR_MEMORY);
}

TEST(Memory, ATickAllocatesNothing) {
  for (const uint32_t jobs : {1, 3}) {
    Heap heap;
    std::vector<Agent> agents;
    int spawned = 0;
    WorldDef def = def_with(heap, jobs);
    def.hooks.on_spawned = [&](Agent agent, uint64_t) { spawned += agent.alive(); };
    def.hooks.on_fault = [&](const ruse_fault& fault) {
      const Agent doomed(ruse_world_for_callback(agents[0].world(), fault.agent), fault.agent);
      EXPECT_TRUE(doomed.destroy());
      EXPECT_EQ(ruse_agent_request_spawn(doomed.world(), 0, 2, 0), RUSE_OK);
    };
    Level level(busy, def);
    for (int i = 0; i < 100; ++i) agents.push_back(level.spawn("A", i % 2 == 0 ? i % 3 : RUSE_NO_TEAM));
    for (size_t i = 0; i < agents.size(); ++i) agents[i].set("friend", agents[i * 7 % agents.size()].entity());
    for (size_t i = 0; i < 5; ++i) agents[i].assign("Doomed");

    const size_t before = heap.requests();
    EXPECT_GT(level.tick(100).size(), 300U);
    EXPECT_EQ(spawned, 5);
    EXPECT_EQ(heap.requests(), before);
  }
}

// Plays a session that makes every kind of call. A call that fails for memory must change nothing, and is made again.
// `hashes` has the world's hash before each call; the first session fills it.
uint64_t play_with(Heap& heap, const std::vector<uint8_t>& bytecode, const std::vector<uint8_t>& edited,
                   std::vector<uint64_t>& hashes) {
  World world;
  size_t calls = 0;
  const auto call = [&](const char* what, const std::function<Status()>& attempt) {
    if (calls == hashes.size()) hashes.push_back(world.hash());
    const uint64_t before = hashes[calls++];
    const Status status = attempt();
    if (status) return;
    EXPECT_EQ(status.code(), RUSE_ERROR_MEMORY) << what << ": " << status.message();
    EXPECT_EQ(world.hash(), before) << what;
    EXPECT_TRUE(attempt()) << what;
  };
  const auto get = [&](const char* what, auto& into, const auto& attempt) {
    call(what, [&]() -> Status {
      auto result = attempt();
      if (result) into = std::move(*result);
      return result;
    });
  };
  const auto tick = [&](int count) {
    for (int i = 0; i < count; ++i) EXPECT_TRUE(world.tick(world.now() + 100 * RUSE_MILLISECOND));
  };

  const ruse_allocator allocator = heap.allocator();
  Program program, next;
  get("load", program, [&] { return Program::load(bytecode.data(), bytecode.size(), &allocator); });
  get("create", world, [&] { return World::create(program, def_with(heap, 2)); });
  call("reserve", [&] { return world.reserve(0, 2); });
  std::vector<Agent> agents(70);
  const std::vector<float> distances(80, 1);
  ruse_entity thing = RUSE_NO_ENTITY;
  for (size_t i = 0; i < agents.size(); ++i) {
    get("spawn", agents[i], [&] { return world.spawn(0, i < 20 ? RUSE_NO_TEAM : static_cast<int32_t>(i % 5)); });
    call("write", [&] { return agents[i].set("friend", agents[i / 2].entity()); });
  }
  get("spawn a thing", thing, [&] { return world.spawn_entity(); });
  call("bind", [&] { return world.bind_sense(0, program.key<float>("distance"), distances.data(), 80); });
  call("intern", [&] { return agents[1].set("name", "a new name"); });
  tick(3);
  for (int i = 0; i < 600; ++i) call("post", [&] { return agents[i % 2].post("Echo"); });
  call("post", [&] { return agents[2].post("Poke", thing); });
  call("team", [&] { return agents[3].set_team(99); });
  call("assign", [&] { return agents[4].assign("Doomed"); });
  call("destroy", [&] { return agents[5].destroy(); });

  Snapshot snapshot;
  std::vector<uint8_t> save;
  call("snapshot", [&] { return world.take_snapshot(snapshot); });
  get("save", save, [&] { return world.save(); });
  tick(1);
  call("load a save", [&] { return world.load(save.data(), save.size()); });
  call("restore", [&] { return world.restore_snapshot(snapshot); });
  tick(2);
  get("load again", next, [&] { return Program::load(edited.data(), edited.size(), &allocator); });
  call("reload", [&] { return world.reload(next); });
  tick(2);
  return world.hash();
}

TEST(Memory, EachAllocationMayFailInTurn) {
  std::string source = busy;
  const std::vector<uint8_t> bytecode = bytecode_of(source);
  const std::vector<uint8_t> edited = bytecode_of(source.replace(source.find("push Swing(1);"), 14, "wait 1s;"));
  Heap generous;
  std::vector<uint64_t> hashes;
  const uint64_t expected = play_with(generous, bytecode, edited, hashes);
  ASSERT_GT(generous.requests(), 100U);
  for (size_t request = 0; request < generous.requests() && !HasFailure(); ++request) {
    Heap heap(request);
    EXPECT_EQ(play_with(heap, bytecode, edited, hashes), expected) << "after refusing request " << request;
    EXPECT_TRUE(heap.has_refused());
  }
}

TEST(Memory, ASpawnOrATeamSendThatIsRefusedMemoryIsLostWholeAndCounted) {
  const Program program = program_of(R"(
    world sense wave = 3
    blackboard { post = 0; unused = 0 }
    event Rally
    action Serve { wait on Rally; print("{post}") }
    action Direct { for i in 0..wave { spawn Militia(post: 7, unused: 1) }; send team Rally }
    agent Militia { run Serve }
    agent A { run Direct })");
  for (size_t refuse_at = 0;; ++refuse_at) {
    Heap heap(refuse_at);
    WorldDef def = def_with(heap, 2);
    def.settings.max_requests_per_agent = 0;
    Lines prints;
    def.hooks.on_print = [&](Agent, std::string_view text) { prints.emplace_back(text); };
    def.hooks.on_script_spawn = [](Agent, const ruse_script_spawn&) { return true; };
    Result<World> world = World::create(program, def);
    if (!world || !world->spawn("A", 1)) continue;
    for (ruse_time now = 0; now < 6; ++now) world->tick(now);
    const uint64_t mishaps = world->counts().lost_requests + world->counts().faults;
    EXPECT_EQ(prints, Lines(mishaps == 0 ? 3 : 0, "7")) << refuse_at;
    EXPECT_TRUE(mishaps == 0 || heap.has_refused());
    if (!heap.has_refused()) break;
  }
}

}  // namespace
}  // namespace ruse::testing
