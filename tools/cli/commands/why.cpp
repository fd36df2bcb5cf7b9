#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/syntax/utf8.h"
#include "tools/cli/explaining.h"
#include "tools/cli/running.h"
#include "tools/common/escape.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/why/history.h"

namespace ruse::tools {
namespace {

// Decisions hold short names, so a longer one for a behaviour or an event is cut down to that.
std::string as_shown(const Tables& tables, const std::string& word) {
  if (word.find('.') == std::string::npos || word.find('(') != std::string::npos) return syntax::to_nfc(word);
  NameMatch match(word);
  std::vector<std::string> shown;
  const auto consider = [&](const auto& row) {
    match.consider(shown.size(), without_arguments(text_of(tables, row.name)));
    shown.push_back(without_arguments(shown_name(tables, row)));
  };
  for (const vm::NodeInfo& node : tables.nodes) {
    if (vm::is_behaviour(node.kind)) consider(node);
  }
  std::for_each(tables.events.begin(), tables.events.end(), consider);
  const std::optional<uint32_t> row = match.result();
  return row ? shown[*row] : word;
}

class Why : public Command {
  void describe(Options& options) override {
    reader_.describe(options);
    options.add("WORD", word_, "Only what mentions this: an option, an event, a state or a behaviour");
    options.add("NAME", negated_, "After the word `not`: only where this was left out, had to wait or failed");
    options.add("--at TIME", at_, "Explain what was running then; without it, list every decision");
    options.add("--agent NAME", agent_, "Only this agent");
  }

  bool run() override {
    if (negated_ && word_ != "not")
      throw UsageError("give one WORD, or `not` and one; put a step with spaces in quotes");
    if (word_ && word_->starts_with("not ")) negated_ = trimmed(std::string_view(*word_).substr(3));
    reader_.replay({at_ ? &history_ : &chronicle_}, [&](Replay& replay) {
      Simulation& simulation = replay.simulation();
      if (word_) word_ = (negated_ ? "not " : "") + as_shown(simulation.tables(), negated_.value_or(*word_));
      topic_ = Topic(word_.value_or(""));
      while (Console::out.failure() == 0 && replay.step()) {
        for (const ruse_entity agent : simulation.agents()) {
          if (!names_.contains(agent)) meet(simulation, agent);
        }
        list(chronicle_.take_news());
        if (at_ && ruse_world_now(simulation.world()) >= at_->time) break;
      }
      require_agent();
      if (at_) explain_moment(simulation);
    });
    if (!has_said_)
      Console::out.line(word_ ? fmt::format("nothing mentions `{}`", printable(*word_)) : "nothing was decided");
    return reader_.is_sound();
  }

  // --agent is the name that is shown for one agent, or else a type, for all the agents of that.
  void meet(const Simulation& simulation, ruse_entity agent) {
    const std::string& name = names_[agent] = simulation.name_of(agent);
    ruse_agent_info about;
    if (!agent_ || !ruse_agent_describe(simulation.world(), agent, &about)) return;
    if (name == *agent_) named_.insert(agent);
    if (about.type == ruse_agent_type_find(simulation.program(), syntax::to_nfc(*agent_).c_str()))
      of_type_.insert(agent);
  }

  bool is_wanted(ruse_entity agent) const { return !agent_ || (named_.empty() ? of_type_ : named_).contains(agent); }

  void require_agent() const {
    std::vector<std::string> names;
    for (const auto& [entity, name] : names_) {
      if (is_wanted(entity)) return;
      names.push_back(name);
    }
    if (agent_)
      throw Failure(printable(fmt::format("there is no agent `{}`; it has {}", *agent_, joined(names, ", "))));
  }

  void say(const std::string& text) {
    if (!text.empty()) Console::out.write(std::exchange(has_said_, true) ? '\n' + text : text);
  }

  void list(const Chronicle::News& news) {
    for (const SharedFrame& frame : news.ended) {
      if (word_ && is_wanted(frame->agent) && topic_.fits(*frame)) say(writer_.ending(*frame, names_[frame->agent]));
    }
    for (const SharedDecision& decision : news.decisions) {
      if (is_wanted(decision->agent) && topic_.fits(*decision))
        say(writer_.decision(*decision, names_[decision->agent]));
    }
  }

  void explain_moment(const Simulation& simulation) {
    const ruse_time now = ruse_world_now(simulation.world());
    if (at_ && now < at_->time) Console::err.line("note: the recording ends at " + format_time(now));
    for (const auto& [agent, name] : names_) {
      if (!is_wanted(agent)) continue;
      say(word_ ? history_.why_about(agent, topic_, name, writer_) : history_.why_running(agent, now, name, writer_));
    }
  }

  RecordingReader reader_;
  std::optional<std::string> word_;
  std::optional<std::string> negated_;
  std::optional<Duration> at_;
  std::optional<std::string> agent_;

  Topic topic_{""};
  FileNames files_;
  Chronicle chronicle_{files_.locator()};
  WhyWriter writer_{files_, Console::out.painter()};
  History history_{files_.locator()};
  std::map<ruse_entity, std::string> names_;
  std::set<ruse_entity> named_, of_type_;
  bool has_said_ = false;
};

const Registration<Why> why_command("why", "Explain the decisions in a recording");

}  // namespace
}  // namespace ruse::tools
