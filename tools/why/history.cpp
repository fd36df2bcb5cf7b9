#include "tools/why/history.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/escape.h"

namespace ruse::tools {

void History::on_start(Simulation& simulation) {
  Chronicle::on_start(simulation);
  take_news();
  memories_.clear();
}

void History::after_tick(Simulation& simulation) {
  Chronicle::after_tick(simulation);
  remember();
}

void History::remember() {
  const News news = take_news();
  const auto keep = [](auto& items, const auto& item) {
    items.push_back(item);
    if (items.size() > most_kept) items.pop_front();
  };
  for (const SharedDecision& decision : news.decisions) keep(memories_[decision->agent].decisions, decision);
  for (const SharedFrame& frame : news.ended) keep(memories_[frame->agent].ended, frame);
}

// What lies after the time that the world went back to has not happened.
void History::after_load(Simulation& simulation) {
  remember();
  const ruse_time time = ruse_world_tick_count(simulation.world()) == 0 ? -1 : ruse_world_now(simulation.world());
  for (auto& [agent, memory] : memories_) {
    std::erase_if(memory.decisions, [&](const SharedDecision& decision) { return decision->time > time; });
    for (const SharedFrame& frame : memory.ended) {
      if (frame->start <= time && frame->end > time) revive(frame);
    }
    std::erase_if(memory.ended, [&](const SharedFrame& frame) { return !frame->outcome || frame->end > time; });
  }
  Chronicle::after_load(simulation);
  take_news();
}

std::string History::why_running(ruse_entity agent, ruse_time now, std::string_view who,
                                 const WhyWriter& writer) const {
  std::string text;
  std::vector<SharedDecision> causes;
  const std::function<void(const Frame*, size_t)> add_children = [&](const Frame* parent, size_t depth) {
    for (const Stacks::Live& live : stacks().of(agent)) {
      const Frame& frame = *live.frame;
      if (frame.parent.get() != parent) continue;
      const bool is_detail = frame.has_library_step && frame.cause && frame.cause->kind == Decision::Kind::step;
      if (frame.cause && !is_detail && std::find(causes.begin(), causes.end(), frame.cause) == causes.end())
        causes.push_back(frame.cause);
      const bool is_shown = frame.kind != vm::NodeKind::activation;
      if (is_shown) {
        text += fmt::format("{:{}}{}   {}{}\n", "", 2 * depth, printable(frame.label),
                            writer.paint(Style::faint, "since " + format_time(frame.start)), writer.at(frame.step));
      }
      add_children(&frame, depth + (is_shown ? 1 : 0));
    }
  };
  add_children(nullptr, 1);
  text = writer.paint(Style::bold, printable(who)) + (text.empty() ? " is running nothing\n" : " is running\n" + text);
  const std::vector<Reason> waits = waits_of(agent, now);
  if (!waits.empty()) text += "and is waiting on\n";
  for (const Reason& wait : waits) text += writer.note(wait, "");

  const auto memory = memories_.find(agent);
  if (memory != memories_.end() && causes.empty() && !memory->second.decisions.empty())
    causes.push_back(memory->second.decisions.back());
  for (const SharedDecision& cause : causes) text += '\n' + writer.decision(*cause, who);
  if (memory != memories_.end() && stacks().of(agent).empty() && !memory->second.ended.empty())
    text += '\n' + writer.ending(*memory->second.ended.back(), who);
  return text;
}

std::string History::why_about(ruse_entity agent, const Topic& topic, std::string_view who,
                               const WhyWriter& writer) const {
  const auto memory = memories_.find(agent);
  if (memory == memories_.end()) return {};
  const auto latest = [&](const auto& items) {
    const auto found = std::find_if(items.rbegin(), items.rend(), [&](const auto& item) { return topic.fits(*item); });
    return found == items.rend() ? nullptr : *found;
  };
  const SharedDecision decision = latest(memory->second.decisions);
  const SharedFrame frame = latest(memory->second.ended);
  const std::string decided = decision ? writer.decision(*decision, who) : "";
  const std::string ended = frame ? writer.ending(*frame, who) : "";
  if (!decision || !frame) return decided + ended;
  return frame->end <= decision->time ? ended + '\n' + decided : decided + '\n' + ended;
}

}  // namespace ruse::tools
