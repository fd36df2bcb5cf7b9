#include "tools/view/film.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/syntax/keywords.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/view/bundle.h"
#include "tools/view/machines.h"

namespace ruse::tools {
namespace {

// Only a string can hold `<`, and without one nothing can end the script element.
std::string inert(std::string_view json) {
  std::string text;
  text.reserve(json.size());
  for (const char byte : json) {
    if (byte == '<') {
      text += "\\u003c";
    } else {
      text += byte;
    }
  }
  return text;
}

}  // namespace

Film::Film() : Chronicle([this](std::string_view path, syntax::Position position) { return locate(path, position); }) {
  pools_.string("");
}

// A program's files get their numbers as they are mentioned, and their text after the step.
Place Film::locate(std::string_view path, syntax::Position position) {
  auto known = current_files_.find(path);
  if (known == current_files_.end()) {
    known = current_files_.emplace(path, files_.size()).first;
    files_.push_back({std::string(path)});
  }
  return {known->second, position.line};
}

void Film::after_reload(Simulation& simulation) {
  current_files_.clear();
  has_new_program_ = true;
  for (Portrait& portrait : portraits_) portrait.forget_keys();
  Chronicle::after_reload(simulation);
}

void Film::after_load(Simulation& simulation) {
  if (!has_steps_left_) return Chronicle::after_load(simulation);
  note_news(simulation);
  const int64_t from = lineage_.note_load(simulation.world());
  Chronicle::after_load(simulation);
  if (from + 1 == step_) return;
  const News news = take_news();
  for (const SharedFrame& frame : news.ended) portrait_of(simulation, frame->agent).undo(*frame, step_, pools_);
  for (const SharedFrame& frame : news.started)
    portrait_of(simulation, frame->agent).resume(*frame, step_, from, pools_);
}

void Film::note_program(const syntax::Sources& sources) {
  for (uint32_t file = 0; file < sources.count(); ++file) {
    const uint32_t number = locate(sources.name(file), {}).file;
    files_[number].text = sources.contents(file);
  }
  const auto locator = [&](std::string_view path, syntax::Position at) { return locate(path, at); };
  for (Json& machine : machines_json(sources, locator)) {
    machine["since"] = step_;
    machines_.push_back(std::move(machine));
  }
}

Portrait& Film::portrait_of(const Simulation& simulation, ruse_entity agent) {
  const auto [entry, is_new] = portrait_numbers_.try_emplace(agent, portraits_.size());
  // After a rollback, the handle of an agent that was undone may be given to one of another type.
  const auto is_another = [&](const Portrait& portrait) {
    const std::string type = simulation.type_name_of(agent);
    return !type.empty() && type != portrait.type();
  };
  if (is_new || (!lineage_.rollbacks().empty() && is_another(portraits_[entry->second]))) {
    entry->second = portraits_.size();
    portraits_.emplace_back(simulation, agent);
  }
  return portraits_[entry->second];
}

void Film::shoot(Replay& replay) {
  for (; replay.step(); ++step_) note_step(replay);
  if (step_ == 0) throw Failure(replay.problem().empty() ? "it has no ticks to show" : replay.problem());
}

void Film::note_step(Replay& replay) {
  constexpr size_t budget = 60'000;
  constexpr size_t least = 1200;
  Simulation& simulation = replay.simulation();
  if (std::exchange(has_new_program_, false)) note_program(replay.sources());
  times_.push_back(ruse_world_now(simulation.world()) / RUSE_MILLISECOND);
  lineage_.note_step(simulation.world());
  const bool is_last = replay.steps_played() == replay.step_count();
  has_steps_left_ = !is_last || replay.may_grow();
  const std::vector<ruse_entity> agents = simulation.agents();
  for (const ruse_entity agent : agents)
    portrait_of(simulation, agent)
        .observe({simulation, evidence(), step_, is_last, std::max(budget / agents.size(), least)}, pools_);
  note_news(simulation);
  if (const Stage* stage = replay.stage()) scenery_.observe(*stage, step_, is_last);
}

void Film::note_news(Simulation& simulation) {
  const News news = take_news();
  for (const SharedFrame& frame : news.started) portrait_of(simulation, frame->agent).start(*frame, step_, pools_);
  for (const SharedFrame& frame : news.ended) portrait_of(simulation, frame->agent).end(*frame, step_, pools_);
  // A game may tell of a script's spawns and destroys as well.
  std::set<std::pair<ruse_entity, std::string_view>> known;
  for (const SharedDecision& decision : news.decisions) {
    if (decision->kind == Decision::Kind::news) known.emplace(decision->agent, decision->title);
  }
  for (Game::News& item : simulation.game().take_news()) {
    if (!portrait_numbers_.contains(item.subject) || known.contains({item.subject, item.text})) continue;
    const auto told = std::make_shared<Decision>(Decision{.kind = Decision::Kind::news, .title = std::move(item.text)});
    portrait_of(simulation, item.subject).decide(told, step_, pools_);
  }
  for (const SharedDecision& decision : news.decisions)
    portrait_of(simulation, decision->agent).decide(decision, step_, pools_);
}

std::string Film::page(const std::string& title, const std::string& warning) {
  Json data{{"title", title},           {"warning", warning},     {"times", times_},        {"machines", machines_},
            {"stage", scenery_.json()}, {"files", Json::array()}, {"agents", Json::array()}};
  data["rollbacks"] = lineage_.rollbacks();
  for (const syntax::Keyword& keyword : syntax::keywords()) data["keywords"].push_back(keyword.word);
  for (const File& file : files_) data["files"].push_back({{"path", file.path}, {"text", file.text}});
  // The agents add to the pools, so they come first.
  for (const Portrait& portrait : portraits_) data["agents"].push_back(portrait.json(pools_));
  data["strings"] = pools_.strings.items();
  data["reasons"] = pools_.reasons.items();
  data["options"] = pools_.options.items();
  data["decisions"] = pools_.decisions.items();
  data["shapes"] = pools_.shapes.items();
  data["waits"] = pools_.waits.items();
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{} · Ruse</title>
<style>{}</style>
<body>
<noscript>The viewer needs JavaScript.</noscript>
<script id="recording" type="application/json">{}</script>
<script>{}</script>
</html>
)",
                     xml_text(title), viewer_style, inert(json_text(data)), viewer_script);
}

}  // namespace ruse::tools
