#include "tools/replay/notes.h"

#include <cmath>
#include <type_traits>

namespace ruse::tools {
namespace {

constexpr std::string_view ground_tag = "ruse.ground";
constexpr std::string_view figure_tag = "ruse.figure";
constexpr std::string_view moves_tag = "ruse.moves";
constexpr std::string_view news_tag = "ruse.news";
constexpr std::string_view result_tag = "ruse.result";

// Numbers as they lie in memory, and texts and lists after their counts.
struct Packer {
  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      put(static_cast<uint32_t>(value.size()));
      for (const auto& item : value) put(item);
    }
  }

  std::string bytes;
};

// Past the end of its bytes, it gives zeros.
struct Unpacker {
  template <class... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }

  void get(bool& value) { value = next<uint8_t>() != 0; }
  void get(float& value) {
    value = next<float>();
    if (!std::isfinite(value)) value = 0;
  }
  template <class Value>
  void get(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      value = next<Value>();
    } else {
      value.clear();
      for (auto count = next<uint32_t>(); count != 0 && !bytes.empty(); --count) {
        value.push_back({});
        get(value.back());
      }
    }
  }

  template <class Value>
  Value next() {
    Value value{};
    if (bytes.size() >= sizeof value) bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    bytes.remove_prefix(std::min(bytes.size(), sizeof value));
    return value;
  }

  std::string_view bytes;
};

void visit_ground(auto& stage, auto& visit) { visit(stage.width, stage.height, stage.walls, stage.teams); }

void visit_traits(auto& figure, auto& visit) {
  visit(figure.name, figure.kind, figure.entity, figure.team, figure.present, figure.hidden, figure.radius,
        figure.full_health);
}

void visit_pose(auto& figure, auto& visit) {
  visit(figure.position.x, figure.position.y, figure.facing, figure.health);
}

// The figure's index and its traits or its pose; nothing if they are as before.
template <class Visit>
std::string pack_change(const Stage* before, const Stage& after, uint32_t index, const Visit& visit) {
  const auto pack = [&](const Stage& stage) {
    Packer packer;
    packer(index);
    visit(stage.figures[index], packer);
    return packer.bytes;
  };
  std::string bytes = pack(after);
  return before != nullptr && index < before->figures.size() && pack(*before) == bytes ? "" : bytes;
}

}  // namespace

std::vector<Note> notes_of(const Stage* before, const Stage& after) {
  std::vector<Note> notes;
  if (before == nullptr || before->figures.size() > after.figures.size()) {
    Packer packer;
    visit_ground(after, packer);
    notes.push_back({std::string(ground_tag), packer.bytes});
    before = nullptr;
  }
  std::string moves;
  for (uint32_t index = 0; index < after.figures.size(); ++index) {
    std::string traits = pack_change(before, after, index, visit_traits<const Figure, Packer>);
    if (!traits.empty()) notes.push_back({std::string(figure_tag), std::move(traits)});
    moves += pack_change(before, after, index, visit_pose<const Figure, Packer>);
  }
  if (!moves.empty()) notes.push_back({std::string(moves_tag), std::move(moves)});
  return notes;
}

Note note_of(const Game::News& news) {
  Packer packer;
  packer(news.subject, news.text, news.is_late);
  return {std::string(news_tag), packer.bytes};
}

Note note_of_result(std::string result) { return {std::string(result_tag), std::move(result)}; }

void Spectacle::apply(std::string_view tag, std::string_view bytes) {
  Unpacker unpacker{bytes};
  if (tag == result_tag) {
    result = bytes;
  } else if (tag == news_tag) {
    Game::News& item = news.items.emplace_back();
    unpacker(item.subject, item.text, item.is_late);
  } else if (tag == ground_tag) {
    visit_ground(stage.emplace(Stage{}), unpacker);
  } else if (tag == figure_tag && stage) {
    const auto index = unpacker.next<uint32_t>();
    if (index > stage->figures.size()) return;
    Figure& figure = index < stage->figures.size() ? stage->figures[index] : stage->figures.emplace_back();
    visit_traits(figure, unpacker);
    if (figure.team < 0 || figure.team >= std::ssize(stage->teams)) figure.team = -1;
  } else if (tag == moves_tag && stage) {
    while (!unpacker.bytes.empty()) {
      const auto index = unpacker.next<uint32_t>();
      if (index >= stage->figures.size()) return;
      visit_pose(stage->figures[index], unpacker);
    }
  }
}

}  // namespace ruse::tools
