#include "tools/debug/attached_prompt.h"

#include <fmt/format.h>

#include <chrono>

#include "tools/common/text.h"
#include "tools/debug/commands.h"
#include "tools/debug/evaluator.h"
#include "tools/terminal/interruption.h"

namespace ruse::tools {
namespace {

constexpr std::string_view attached_help =
    R"(Type an expression to see its value for the chosen agent, or `key = value` to set one of its keys in the game.

  :agent [NAME]       Choose an agent, or list them
  :stack              What it is doing
  :blackboard         Its keys, senses and cooldowns
  :why [[not] WORD]   Why it is doing that, or what became of an option or event
  :odds [STEP]        What it would choose now, and what would follow
  :hold, :run         Have the game wait, and let it go on
  :wait TIME          Let the game go on for so long, and then hold
  :reload             Send the script to the game as it is on the disk
  :help, :quit        Leaving lets the game run on
)";

const std::vector<std::string> attached_commands = {":agent",  ":blackboard", ":help",  ":hold", ":odds", ":quit",
                                                    ":reload", ":run",        ":stack", ":wait", ":why"};

class AttachedPrompt final : public Interpreter {
 public:
  explicit AttachedPrompt(Target target) : target_(std::move(target)) {}

  bool enter(const std::string& input) override {
    const Interruption interruption;
    Interruption::clear();
    try {
      const std::string line(trimmed(input));
      if (line.starts_with(':')) carry_out(line);
      if (!line.starts_with(':') && !line.empty()) evaluate(line);
      return true;
    } catch (const Failure& failure) {
      report_error(failure.what());
      return false;
    }
  }

  bool has_quit() const override { return has_quit_; }

  std::vector<std::string> completions(std::string_view start) const override {
    std::vector<std::string> words = attached_commands;
    for (uint32_t key = 0; twin_ && key < twin_->tables().keys.size(); ++key)
      words.emplace_back(shown_name(twin_->tables(), twin_->tables().keys[key]));
    std::erase_if(words, [&](const std::string& word) { return !word.starts_with(start); });
    return words;
  }

 private:
  Feed& feed() const { return *target_.feed; }

  // Brings the twin up to what the game has sent, and further until `is_enough`, for as long as the game sends more.
  Twin& catch_up(const std::function<bool()>& is_enough = [] { return true; }) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point heard = Clock::now();
    do {
      feed().fetch();
      if (!twin_ && feed().tape()->can_be_played())
        twin_ = std::make_unique<Twin>(feed().tape(), replay_options_for(target_, lower::Tracing::explain),
                                       Twin::Listener{});
      while (twin_ && !Interruption::requested() && twin_->play_tick()) heard = Clock::now();
      if (Interruption::requested()) throw Failure("stopped by Ctrl-C");
      if (twin_ && !twin_->replay().problem().empty())
        throw Failure("the twin cannot follow the game: " + twin_->replay().problem());
      if (Clock::now() - heard > std::chrono::seconds(5)) throw Failure("the game is not ticking");
    } while (!feed().tape()->is_closed() && !(twin_ && is_enough()));
    if (!twin_) throw Failure(std::string(trimmed(feed().ending())));
    if (feed().tape()->is_closed() && !std::exchange(has_told_ending_, true)) Console::err.write(feed().ending());
    return *twin_;
  }

  // The first, until another is chosen.
  ruse_entity agent() {
    const std::vector<ruse_entity> agents = catch_up().simulation().agents();
    if (agents.empty()) throw Failure("the game has no agents");
    if (agent_ == RUSE_NO_ENTITY) agent_ = agents.front();
    if (std::ranges::count(agents, agent_) == 0) throw Failure("that agent is gone; choose another with `:agent`");
    return agent_;
  }

  // What is typed sees the names of the agent's own file, and no frame's variables.
  StackEntry scope_of(ruse_entity agent) const {
    ruse_agent_info about;
    ruse_agent_describe(twin_->world(), agent, &about);
    const Tables& tables = twin_->tables();
    return {.file = text_of(tables, tables.positions[tables.agents[about.type].position].file)};
  }

  void evaluate(const std::string& line) {
    const ruse_entity chosen = agent();
    if (const auto assignment = split_assignment(line))
      return set_key_of(*twin_, feed(), chosen, assignment->first, assignment->second);
    Console::out.line(evaluator_.evaluate(*twin_, chosen, scope_of(chosen), line).text);
  }

  void carry_out(const std::string& line) {
    const std::string word = line.substr(0, line.find(' '));
    const std::string rest(trimmed(std::string_view(line).substr(word.size())));
    std::vector<std::string> meant = attached_commands;
    std::erase_if(meant, [&](const std::string& each) { return !each.starts_with(word); });
    if (meant.empty())
      throw Failure(fmt::format("there is no command `{}` for a running game; `:help` lists them", word));
    if (meant.size() > 1) throw Failure(fmt::format("`{}` could be {}", word, joined(meant, ", ")));
    const std::string& command = meant.front();
    if (command == ":agent") return choose_agent(rest);
    if (command == ":wait") return wait(rest);
    if (command == ":why" || command == ":odds") {
      const ruse_entity chosen = agent();
      const Painter painter = Console::out.painter();
      return Console::out.write(command == ":why" ? explain_why(*twin_, chosen, rest, painter)
                                                  : explain_odds(*twin_, chosen, scope_of(chosen), rest, painter));
    }
    if (!rest.empty()) throw Failure(fmt::format("`{}` takes nothing after it", command));
    if (command == ":stack") show_stack(agent());
    if (command == ":blackboard") show_keys(agent());
    // The twin can begin only with a tick, so the game is held no sooner.
    if (command == ":hold") catch_up();
    if (command == ":hold" || command == ":run") feed().hold(command == ":hold");
    if (command == ":reload") reload();
    if (command == ":help") Console::out.write(attached_help);
    if (command == ":quit") has_quit_ = true;
  }

  void choose_agent(const std::string& name) {
    Simulation& simulation = catch_up().simulation();
    for (const ruse_entity each : simulation.agents()) {
      if (name.empty()) Console::out.line(simulation.name_of(each));
      if (name != simulation.name_of(each)) continue;
      agent_ = each;
      return;
    }
    if (!name.empty()) throw Failure(fmt::format("there is no agent `{}`; `:agent` lists them", name));
  }

  void wait(const std::string& text) {
    const std::optional<ruse_time> length = parse_time(text);
    if (!length || *length < 0) throw Failure("write a length of time, as in `:wait 2s`");
    const ruse_time start = ruse_world_now(catch_up().world());
    feed().hold(false);
    catch_up([&] { return ruse_world_now(twin_->world()) - start >= *length; });
    feed().hold(true);
  }

  void show_heading(ruse_entity agent) const {
    Console::out.line(Console::out.painter()(Style::bold, twin_->simulation().name_of(agent)) + " at " +
                      format_time(ruse_world_now(twin_->world())));
  }

  void show_stack(ruse_entity agent) const {
    show_heading(agent);
    const std::string tree = text_from(ruse_agent_format, twin_->world(), agent);
    Console::out.write(indented(tree.empty() ? "nothing is running" : tree, "  "));
  }

  void show_keys(ruse_entity agent) const {
    show_heading(agent);
    for (const KeyGroup group : {KeyGroup::keys, KeyGroup::senses, KeyGroup::cooldowns}) {
      for (const Display& key : display_keys(*twin_, agent, group))
        Console::out.line(fmt::format("  {}{} {}", key.name, group == KeyGroup::cooldowns ? ":" : " =", key.text));
    }
  }

  void reload() {
    if (!target_.script) throw Failure("the game has not named its script; give it as FILE");
    // Or a game that recorded no source would be explained from the start by the new text.
    catch_up();
    driver::Compilation compilation = compile_script(target_);
    require_compiled(compilation);
    feed().reload(std::move(compilation));
    Console::out.line("the game has taken the new code");
  }

  Target target_;
  std::unique_ptr<Twin> twin_;
  Evaluator evaluator_{feed()};
  ruse_entity agent_ = RUSE_NO_ENTITY;
  bool has_quit_ = false, has_told_ending_ = false;
};

}  // namespace

std::unique_ptr<Interpreter> make_attached_prompt(Target target) {
  return std::make_unique<AttachedPrompt>(std::move(target));
}

}  // namespace ruse::tools
