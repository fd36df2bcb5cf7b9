#include <fmt/core.h>

#include "tools/cli/explaining.h"
#include "tools/cli/running.h"
#include "tools/common/escape.h"
#include "tools/common/text.h"
#include "tools/why/history.h"

namespace ruse::tools {
namespace {

class Why : public Command {
  void describe(Options& options) override {
    reader_.describe(options);
    options.add("WORD", word_, "Only what mentions this: an option, an event, a state or a behaviour");
    options.add("--at TIME", at_, "Explain what was running then; without it, list every decision");
    options.add("--agent NAME", agent_, "Only this agent");
  }

  bool run() override {
    reader_.replay({at_ ? &history_ : &chronicle_}, [&](Replay& replay) {
      Simulation& simulation = replay.simulation();
      while (Console::out.failure() == 0 && replay.step()) {
        for (const ruse_entity agent : simulation.agents()) {
          if (!names_.contains(agent)) names_[agent] = simulation.name_of(agent);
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

  bool is_wanted(ruse_entity agent) { return !agent_ || names_[agent] == *agent_; }

  void require_agent() const {
    std::vector<std::string> names;
    for (const auto& [entity, name] : names_) {
      if (!agent_ || name == *agent_) return;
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
      if (word_ && is_wanted(frame->agent) && mentions(*frame, *word_))
        say(writer_.ending(*frame, names_[frame->agent]));
    }
    for (const SharedDecision& decision : news.decisions) {
      if (is_wanted(decision->agent) && mentions(*decision, word_.value_or("")))
        say(writer_.decision(*decision, names_[decision->agent]));
    }
  }

  void explain_moment(const Simulation& simulation) {
    const ruse_time now = ruse_world_now(simulation.world());
    if (at_ && now < at_->time) Console::err.line("note: the recording ends at " + format_time(now));
    for (const auto& [agent, name] : names_) {
      if (!is_wanted(agent)) continue;
      say(word_ ? history_.why_about(agent, *word_, name, writer_) : history_.why_running(agent, name, writer_));
    }
  }

  RecordingReader reader_;
  std::optional<std::string> word_;
  std::optional<Duration> at_;
  std::optional<std::string> agent_;

  FileNames files_;
  Chronicle chronicle_{files_.locator()};
  WhyWriter writer_{files_, Console::out.painter()};
  History history_{files_.locator()};
  std::map<ruse_entity, std::string> names_;
  bool has_said_ = false;
};

const Registration<Why> why_command("why", "Explain the decisions in a recording");

}  // namespace
}  // namespace ruse::tools
