#include "panel.h"

#include <array>
#include <cstdio>
#include <optional>
#include <string_view>

namespace duel {
namespace {

constexpr float panel_left = 840;
constexpr float panel_right = 1256;
constexpr float row_height = 28;
constexpr size_t stack_rows = 10;
constexpr size_t log_rows = 7;

std::optional<StackLine::Kind> kind_to_show(ruse_node_kind kind) {
  switch (kind) {
    case RUSE_NODE_GOAL:
    case RUSE_NODE_MACHINE:
    case RUSE_NODE_CONTROLLER:
    case RUSE_NODE_STATE: return StackLine::Kind::goal;
    case RUSE_NODE_ACTION: return StackLine::Kind::action;
    case RUSE_NODE_EXTERN_ACTION: return StackLine::Kind::game_action;
    case RUSE_NODE_INTERRUPT: return StackLine::Kind::interrupt;
    default: return std::nullopt;
  }
}

std::string place_of(ruse_position position) {
  const std::string_view file = position.file;
  return std::string(file.substr(file.rfind('/') + 1)) + ":" + std::to_string(position.line);
}

// The runtime knows animations and entities by number. The game knows their names.
std::string argument_text(const Fight& fight, const ruse_variable_info& argument) {
  const std::string_view name = argument.name;
  if (name == "animation") {
    const std::string& known = fight.arena().scene().animation(*static_cast<const int32_t*>(argument.value)).name;
    if (!known.empty()) return known;
  }
  std::array<char, 64> text{};
  ruse_value_format(fight.world(), argument.type, argument.value, text.data(), text.size());
  for (const arena::Body& body : fight.arena().state().bodies) {
    if (text.data() == "#" + std::to_string(ruse_entity_index(body.entity))) return body.name;
  }
  return text.data();
}

std::string label_of(const Fight& fight, const ruse_node& node) {
  std::string label = node.name;
  ruse_variable_info variable;
  for (uint32_t i = 0; ruse_variable_describe(fight.world(), &node, i, &variable) && variable.is_argument; ++i) {
    const bool has_some = label.ends_with(')');
    if (has_some) label.pop_back();
    label += (has_some ? ", " : "(") + argument_text(fight, variable) + ")";
  }
  return label;
}

// Queued steps are shown after the step that is running, so they wait here until their node is left.
struct StackReader {
  struct Open {
    uint32_t node_depth;
    int child_depth;
    std::vector<StackLine> queued;
  };

  void leave(uint32_t node_depth) {
    for (; !open.empty() && open.back().node_depth >= node_depth; open.pop_back())
      lines.insert(lines.end(), open.back().queued.begin(), open.back().queued.end());
  }

  void visit(const ruse_node& node) {
    leave(node.depth);
    int depth = open.empty() ? 0 : open.back().child_depth;
    if (const auto kind = kind_to_show(node.kind))
      lines.push_back({*kind, depth++, label_of(fight, node), place_of(node.position)});
    open.push_back({node.depth, depth, {}});
    for (uint32_t i = 0; const char* step = ruse_node_queued(fight.world(), &node, i); ++i)
      open.back().queued.push_back({StackLine::Kind::queued, depth, step, "queued"});
  }

  const Fight& fight;
  std::vector<StackLine> lines;
  std::vector<Open> open;
};

SDL_Color colour_of(StackLine::Kind kind) {
  switch (kind) {
    case StackLine::Kind::goal: return palette::mind;
    case StackLine::Kind::action: return palette::text;
    case StackLine::Kind::game_action: return palette::life;
    case StackLine::Kind::interrupt: return palette::fire;
    case StackLine::Kind::queued: break;
  }
  return palette::faint;
}

void draw_stack(Canvas& canvas, const Fight& fight, float y) {
  std::vector<StackLine> lines = stack_of_boss(fight);
  if (lines.size() > stack_rows) lines.resize(stack_rows);
  for (const StackLine& line : lines) {
    const float x = panel_left + 14.0f * line.depth;
    canvas.box({x, y, panel_right - x, row_height - 3},
               faded(palette::tile, line.kind == StackLine::Kind::queued ? 0.4f : 1));
    canvas.box({x, y, 3, row_height - 3}, colour_of(line.kind));
    const float end = x + 10 + canvas.text({x + 10, y + 4}, line.text, colour_of(line.kind), 14);
    if (end < panel_right - 110) canvas.text({panel_right - 6, y + 6}, line.place, palette::faint, 11, 1);
    y += row_height;
  }
}

// Every timer of the script that the boss carries: one for each behaviour with a cooldown.
void draw_timers(Canvas& canvas, const Fight& fight, float y) {
  const ruse_program* program = ruse_world_program(fight.world());
  ruse_key_info info;
  int shown = 0;
  for (ruse_key key = 0; ruse_key_describe(program, key, &info) && shown < 6; ++key) {
    ruse_time started = 0;
    if (info.kind != RUSE_KEY_TIMER ||
        ruse_key_read(fight.world(), fight.boss().entity, key, &started, sizeof started) != RUSE_OK)
      continue;
    std::array<char, 32> age{"never"};
    if (started != INT64_MIN)
      std::snprintf(age.data(), age.size(), "%.1fs",
                    static_cast<double>(ruse_world_now(fight.world()) - started) / 1e9);
    const int row = shown / 2;
    const Point at{panel_left + 220.0f * (shown++ % 2), y + 22.0f * row};
    canvas.text(at, info.name, palette::text, 14);
    canvas.text(at + Point{196, 0}, age.data(), palette::faint, 14, 1);
  }
}

void draw_log(Canvas& canvas, const Fight& fight, float y) {
  const auto& log = fight.log();
  for (size_t i = log.size() > log_rows ? log.size() - log_rows : 0; i < log.size(); ++i) {
    const float opacity = 1 - 0.09f * static_cast<float>(log.size() - 1 - i);
    canvas.text({panel_left, y}, log[i].text, faded(log[i].by_player ? palette::player : palette::boss, opacity), 13);
    y += 20;
  }
}

}  // namespace

std::vector<StackLine> stack_of_boss(const Fight& fight) {
  StackReader reader{fight, {}, {}};
  ruse::Agent(fight.world(), fight.boss().entity).inspect([&](const ruse_node& node) { reader.visit(node); });
  reader.leave(0);
  return reader.lines;
}

void draw_panel(Canvas& canvas, const Fight& fight) {
  canvas.text({panel_left, 24}, "What the boss is thinking", palette::text, 18);
  canvas.text({panel_left, 60}, "GOAL STACK", palette::faint, 12);
  draw_stack(canvas, fight, 84);
  canvas.text({panel_left, 384}, "SINCE EACH MOVE", palette::faint, 12);
  draw_timers(canvas, fight, 408);
  canvas.text({panel_left, 498}, "BLOWS", palette::faint, 12);
  draw_log(canvas, fight, 522);
}

}  // namespace duel
