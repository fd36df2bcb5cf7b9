// The game's end of the link, with a tool that is played by hand, over a transport in memory and on a made-up clock.
#include <gmock/gmock.h>

#include <cstring>
#include <filesystem>

#include "compiler/driver/program.h"
#include "link/address.h"
#include "link/platform.h"
#include "link/server.h"

namespace ruse::game_link {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
namespace fs = std::filesystem;

const std::string secret = std::string(32, 't') + std::string(32, 'g');

class Link : public testing::Test {
 public:
  Link() {
    const auto script = [](const std::string& path) -> std::optional<std::string> {
      if (path != "a.ruse") return std::nullopt;
      return "blackboard { count = 0 }\naction Count { loop { count += 1; yield } }\nagent A { run Count }";
    };
    compilation = driver::compile("a.ruse", {.overlay = script, .reads_disk = false});
    std::string error;
    program = driver::load_program(compilation, driver::Engine::vm, error);
    ruse_world_create(program.get(), nullptr, &world, nullptr);
    ruse_agent_spawn(world, 0, RUSE_NO_TEAM, &agent);
    def.user = this;
  }
  ~Link() override {
    server.reset();
    ruse_world_destroy(world);
  }

  static Link& of(void* user) { return *static_cast<Link*>(user); }

  void connect(const std::string& bytes) {
    if (!server) server.emplace(world, def, transport, secret);
    is_open = true;
    to_game = bytes;
    to_tool.clear();
    frame();
  }
  void attach() { connect(greeting_for(secret)); }

  // Whether the game ticked.
  bool frame() {
    const bool ticks = server->update(now += 10ms);
    if (ticks) ruse_world_tick(world, ruse_world_now(world) + RUSE_MILLISECOND);
    return ticks;
  }

  // What the game says to a request, or as it drops the tool.
  std::string ask(Kind kind, const std::string& bytes) {
    to_tool.clear();
    append_message(to_game, kind, bytes);
    frame();
    MessageReader reader;
    reader.add(to_tool);
    while (const std::optional<Message> message = reader.take()) {
      if (message->kind != Kind::recording) return message->bytes;
    }
    return "no answer";
  }

  bool is_recording() const { return ruse_recording_stop(world) != RUSE_ERROR_ARGUMENT; }

  driver::Compilation compilation;
  driver::Program program;
  ruse_world* world = nullptr;
  ruse_entity agent = RUSE_NO_ENTITY;
  ruse_link_def def = ruse_link_def_default();
  bool is_open = false, tool_reads = true;
  std::string to_game, to_tool;
  int reloads = 0;
  Clock::time_point now = Clock::now();
  const ruse_link_transport transport{this, [](void* user) { return of(user).is_open; },
                                      [](void* user, void* bytes, size_t size) -> ptrdiff_t {
                                        const size_t count = of(user).to_game.copy(static_cast<char*>(bytes), size);
                                        of(user).to_game.erase(0, count);
                                        return of(user).is_open ? static_cast<ptrdiff_t>(count) : -1;
                                      },
                                      [](void* user, const void* bytes, size_t size) -> ptrdiff_t {
                                        if (!of(user).tool_reads) return 0;
                                        of(user).to_tool.append(static_cast<const char*>(bytes), size);
                                        return static_cast<ptrdiff_t>(size);
                                      },
                                      [](void* user) { of(user).is_open = false; }};
  std::optional<Server> server;
};

TEST_F(Link, TellsAStrangerNothingAndObeysNothing) {
  std::string bytes = greeting_for(std::string(31, 't') + 'x' + std::string(32, 'g'));
  append_message(bytes, Kind::hold);
  connect(bytes);
  EXPECT_FALSE(is_open);
  EXPECT_EQ(to_tool, "");
  EXPECT_TRUE(frame());
  attach();
  EXPECT_THAT(to_tool, HasSubstr(std::string(32, 'g')));
}

TEST_F(Link, DropsOneThatNeverGreets) {
  connect("RULK");
  EXPECT_TRUE(is_open);
  now += time_to_greet;
  EXPECT_TRUE(frame());
  EXPECT_FALSE(is_open);
}

TEST_F(Link, HoldsOnlyWhileTheToolKeepsAsking) {
  attach();
  for (int renewal = 0; renewal < 5; ++renewal) {
    append_message(to_game, Kind::hold);
    EXPECT_FALSE(frame());
    now += hold_lease / 2;
    EXPECT_FALSE(frame());
  }
  now += hold_lease / 2;
  EXPECT_TRUE(frame());
}

TEST_F(Link, RunsOnAndStopsRecordingWhenTheToolGoes) {
  attach();
  append_message(to_game, Kind::hold);
  EXPECT_FALSE(frame());
  is_open = false;
  EXPECT_TRUE(frame());
  EXPECT_FALSE(is_recording());
}

TEST_F(Link, DropsAToolThatDoesNotRead) {
  def.max_backlog = 8192;
  attach();
  ASSERT_TRUE(server->is_attached());
  tool_reads = false;
  for (int tick = 0; tick < 1000; ++tick) ASSERT_TRUE(frame());
  EXPECT_FALSE(is_open);
  EXPECT_FALSE(is_recording());
}

TEST_F(Link, DropsAToolThatIsGarbled) {
  attach();
  append_message(to_game, Kind::hold);
  to_game += "these bytes are no message";
  EXPECT_TRUE(frame());
  EXPECT_THAT(to_tool, HasSubstr("garbled"));
  attach();
  EXPECT_THAT(ask(Kind::set_key, "short"), HasSubstr("makes no sense"));
  EXPECT_FALSE(is_open);
}

TEST_F(Link, TakesAFloodAFewAtATime) {
  attach();
  for (int request = 0; request < 100'000; ++request) append_message(to_game, Kind::run);
  const size_t size = to_game.size();
  EXPECT_TRUE(frame());
  EXPECT_GT(to_game.size(), size - 20'000);
}

TEST_F(Link, ChecksEachWrite) {
  attach();
  const std::string hundred("\x64\0\0\0", 4);
  EXPECT_EQ(ask(Kind::set_key, encode(KeyWrite{agent, "count", 0, false, hundred})), "");
  int32_t count = 0;
  ruse_key_get_int(world, agent, 0, &count);
  EXPECT_EQ(count, 101);
  EXPECT_THAT(ask(Kind::set_key, encode(KeyWrite{agent, "count", 1, false, hundred})), HasSubstr("does not fit"));
  EXPECT_THAT(ask(Kind::set_key, encode(KeyWrite{agent, "cuont", 0, false, hundred})), HasSubstr("no such key"));
  EXPECT_THAT(ask(Kind::set_key, encode(KeyWrite{agent + 5, "count", 0, false, hundred})), HasSubstr("entity"));
}

TEST_F(Link, TakesNoCodeUnlessTheGameDoes) {
  attach();
  EXPECT_THAT(ask(Kind::reload, encode(Patch{{compilation.image.begin(), compilation.image.end()}})),
              HasSubstr("on_reload"));
}

TEST_F(Link, VerifiesCodeBeforeTheGameSeesIt) {
  def.on_reload = [](void* user, const void*, size_t) -> const char* {
    return ++of(user).reloads == 1 ? nullptr : "once";
  };
  attach();
  Patch patch{{compilation.image.begin(), compilation.image.end()}};
  EXPECT_EQ(ask(Kind::reload, encode(patch)), "");
  EXPECT_EQ(ask(Kind::reload, encode(patch)), "once");
  patch.bytecode.back() ^= 1;
  EXPECT_THAT(ask(Kind::reload, encode(patch)), HasSubstr("corrupt"));
  EXPECT_EQ(reloads, 2);
}

TEST_F(Link, LeavesTheGamesOwnRecordingAlone) {
  ruse_recording_def recording = ruse_recording_def_default();
  recording.write = [](void*, const void*, size_t) { return true; };
  ASSERT_EQ(ruse_recording_start(world, &recording), RUSE_OK);
  attach();
  EXPECT_THAT(to_tool, HasSubstr("recording already"));
  EXPECT_TRUE(is_recording());
}

TEST_F(Link, NeedsASecretForATransportOfTheGames) {
  def.transport = &transport;
  ruse_link* link = nullptr;
  ruse_error error;
  EXPECT_EQ(ruse_link_start(world, &def, &link, &error), RUSE_ERROR_ARGUMENT);
  EXPECT_THAT(error.message, HasSubstr("secret"));
  EXPECT_TRUE(ruse_link_update(link));
  def.secret = secret.c_str();
  ASSERT_EQ(ruse_link_start(world, &def, &link, &error), RUSE_OK);
  is_open = true;
  append_message(to_game = greeting_for(secret), Kind::hold);
  EXPECT_FALSE(ruse_link_update(link));
  EXPECT_TRUE(ruse_link_is_attached(link));
  ruse_link_stop(link);
  EXPECT_FALSE(is_recording());
}

TEST_F(Link, KeepsItsSecretWhereOnlyItsUserCanReadIt) {
  const fs::path folder = fs::temp_directory_path() / ("ruse-links-" + random_hex(12));
  setenv("RUSE_LINK_FOLDER", folder.c_str(), 1);
  ruse_link* link = nullptr;
  ASSERT_EQ(ruse_link_start(world, nullptr, &link, nullptr), RUSE_OK);
  const fs::path file = fs::directory_iterator(folder)->path();
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
  EXPECT_EQ(fs::status(file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(parse_address(read_private_file(file).value()).value().process, own_process());
  fs::permissions(file, fs::perms::others_read, fs::perm_options::add);
  EXPECT_FALSE(read_private_file(file));
  ruse_link_stop(link);
  EXPECT_TRUE(fs::is_empty(folder));

  fs::permissions(folder, fs::perms::all);
  ruse_error error;
  EXPECT_NE(ruse_link_start(world, nullptr, &link, &error), RUSE_OK);
  EXPECT_THAT(error.message, HasSubstr("other users can write"));
  fs::remove_all(folder);
}

}  // namespace
}  // namespace ruse::game_link
