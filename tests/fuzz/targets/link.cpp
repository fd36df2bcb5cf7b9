// All that a tool can send to a game. The first byte says how it arrives, and the rest are the bytes themselves.
#include "link/address.h"
#include "link/server.h"
#include "tests/fuzz/targets/targets.h"

namespace ruse::fuzz {
namespace {

using game_link::Kind;

const std::string link_secret(RUSE_LINK_SECRET_SIZE, 's');
// The low bits are how many bytes come at once.
constexpr uint8_t greets = 0x80, never_reads = 0x40;

const driver::Compilation& linked_script() {
  static const driver::Compilation compilation = [] {
    const auto script = [](const std::string& path) -> std::optional<std::string> {
      if (path != "a.ruse") return std::nullopt;
      return "enum Mood { calm, cross }\nstruct Note { mood: Mood, seen: list<int, 3>, who: entity? }\n"
             "blackboard { count = 0; motto = \"\"; note: Note }\nworld sense alarm = false\n"
             "action Count { loop { count += note.seen.count; print(\"{motto} {note} {alarm}\"); yield } }\n"
             "agent A { run Count }";
    };
    return driver::compile("a.ruse", {.overlay = script, .reads_disk = false});
  }();
  require(compilation.succeeded(), syntax::render(compilation.diagnostics, compilation.sources));
  return compilation;
}

struct LinkedGame {
  LinkedGame() {
    std::string error;
    program = driver::load_bytecode(linked_script().image, error);
    ruse_world_def def = ruse_world_def_default();
    def.hooks.on_print = [](void*, ruse_entity, const char*, size_t) {};
    require(ruse_world_create(program.get(), &def, &world, nullptr) == RUSE_OK, "no world");
    ruse_agent_spawn(world, 0, RUSE_NO_TEAM, &agent);
  }
  LinkedGame(const LinkedGame&) = delete;
  ~LinkedGame() { ruse_world_destroy(world); }

  static LinkedGame& of(void* user) { return *static_cast<LinkedGame*>(user); }

  static ptrdiff_t receive(void* user, void* bytes, size_t size) {
    LinkedGame& game = of(user);
    const size_t count = game.left.copy(static_cast<char*>(bytes), std::min<size_t>(size, 1 + 7 * (game.way & 0x3F)));
    game.left.remove_prefix(count);
    return static_cast<ptrdiff_t>(count);
  }

  static ptrdiff_t send(void* user, const void* bytes, size_t size) {
    if ((of(user).way & never_reads) != 0) return 0;
    of(user).sent.add({static_cast<const char*>(bytes), size});
    of(user).has_sent = true;
    return static_cast<ptrdiff_t>(size);
  }

  static const char* reload(void* user, const void* bytecode, size_t size) {
    std::string error;
    driver::Program next = driver::load_bytecode({static_cast<const uint8_t*>(bytecode), size}, error);
    require(next != nullptr, "the link passed on code that does not verify");
    if (ruse_world_reload(of(user).world, next.get()) != RUSE_OK) return ruse_world_error(of(user).world);
    of(user).program = std::move(next);
    return nullptr;
  }

  driver::Program program;
  ruse_world* world = nullptr;
  ruse_entity agent = RUSE_NO_ENTITY;
  uint8_t way = 0;
  std::string_view left;
  bool is_open = true, has_sent = false;
  game_link::MessageReader sent;
};

}  // namespace

void fuzz_link(std::string_view input) {
  if (input.empty()) return;
  game_link::parse_address(input);
  LinkedGame game;
  game.way = static_cast<uint8_t>(input[0]);
  const std::string greeting = game_link::greeting_for(link_secret);
  const std::string stream = ((game.way & greets) != 0 ? greeting : "") + std::string(input.substr(1));
  game.left = stream;

  ruse_link_def def = ruse_link_def_default();
  def.user = &game;
  def.on_reload = LinkedGame::reload;
  def.max_backlog = 16384;
  game_link::Server server(game.world, def,
                           {&game, [](void* user) { return LinkedGame::of(user).is_open; }, LinkedGame::receive,
                            LinkedGame::send, [](void* user) { LinkedGame::of(user).is_open = false; }},
                           link_secret);
  game_link::Clock::time_point now = game_link::Clock::now();
  for (size_t frames = 0; frames < 4 || (game.is_open && !game.left.empty()); ++frames) {
    now += std::chrono::milliseconds(1);
    if (server.update(now)) ruse_world_tick(game.world, ruse_world_now(game.world) + 1);
  }
  // Requests that have come but not been obeyed may still ask for a hold.
  bool runs = false;
  for (size_t frames = 0; !runs && frames <= input.size(); ++frames) runs = server.update(now += game_link::hold_lease);
  require(runs, "a tool that has fallen silent still holds the game");
  require(stream.starts_with(greeting) || !game.has_sent, "a stranger was told something");
  while (game.sent.take()) {
  }
  require(!game.sent.is_garbled(), "the game's own messages are garbled");
}

Seeds link_seeds() {
  const LinkedGame game;
  const std::vector<uint8_t>& image = linked_script().image;
  const std::pair<Kind, std::string> requests[] = {
      {Kind::hold, ""},
      {Kind::run, ""},
      {Kind::set_key, encode(game_link::KeyWrite{game.agent, "note", 4, false, std::string("\2\0\0\0\7\0\0\0", 8)})},
      {Kind::set_key, encode(game_link::KeyWrite{game.agent, "motto", 0, true, "halt"})},
      {Kind::set_key, encode(game_link::KeyWrite{RUSE_NO_ENTITY, "alarm", 0, false, "\1"})},
      {Kind::reload, encode(game_link::Patch{{image.begin(), image.end()}, {{"a.ruse", "agent A"}}})},
  };
  Seeds seeds{'\x3F' + game_link::greeting_for(link_secret), "\xBF"};
  for (const auto& [kind, bytes] : requests) {
    game_link::append_message(seeds[1], kind, bytes);
    game_link::append_message(seeds.emplace_back("\x81"), kind, bytes);
  }
  return seeds;
}

}  // namespace ruse::fuzz
