#include "tools/batch/earlier_results.h"

#include <fmt/format.h>

#include <algorithm>

#include "ruse/json.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

const json::Value* member_in(const json::Value& object, std::string_view key) {
  const auto found = std::ranges::find(object.items, key, &json::Value::key);
  return found == object.items.end() ? nullptr : &*found;
}

// A large one is exact only in its digits, and a tool that has filtered the lines may have written 7 as 7.0.
std::optional<uint64_t> seed_in(const json::Value& value) {
  if (value.kind != json::Value::Kind::number) return std::nullopt;
  return parse_number<uint64_t>(value.text.empty() ? fmt::format("{}", value.number) : value.text);
}

// The same whatever the order of the sweeps.
std::string cell_key(const Json& sweep) {
  std::map<std::string, std::string> values;
  for (const auto& member : sweep.items()) values[member.key()] = json_text(member.value());
  return json_text(values);
}

// Without blank lines before it.
std::string_view take_line(std::string_view& text, size_t& number) {
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trimmed(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    ++number;
    if (!line.empty()) return line;
  }
  return {};
}

class WinnerReader {
 public:
  WinnerReader(const std::string& path, const Batch& batch) : path_(path), batch_(batch), winners_(batch.grid.size()) {
    for (size_t cell = 0; cell < batch.grid.size(); ++cell) cells_[cell_key(batch.grid.json_of(cell))] = cell;
  }

  std::vector<Winners> read(std::string_view text) {
    for (std::string_view line; !(line = take_line(text, line_number_)).empty();) read_line(line);
    for (size_t cell = 0; cell < winners_.size(); ++cell) require_every_seed(cell);
    return std::move(winners_);
  }

 private:
  [[noreturn]] void refuse(const std::string& message) const {
    throw Failure(fmt::format("{}:{}: {}", path_, line_number_, message));
  }

  void read_line(std::string_view line) {
    std::vector<json::Problem> problems;
    const std::optional<json::Value> run = json::parse(line, problems);
    if (!run) refuse("this line is damaged or cut short");
    const json::Value* seed_value = member_in(*run, "seed");
    const json::Value* winner = member_in(*run, "winner");
    const json::Value* sweep = member_in(*run, "sweep");
    const auto seed = seed_value != nullptr ? seed_in(*seed_value) : std::nullopt;
    if (!seed) refuse("this line has no `seed`, so it is not from `ruse run --json`");
    if (winner == nullptr || (winner->kind != json::Value::Kind::text && winner->kind != json::Value::Kind::null))
      refuse("this line has no `winner`, so it is not of a fight in the arena");

    const Json settings = sweep != nullptr ? json_from(*sweep) : Json::object();
    const auto cell = cells_.find(cell_key(settings));
    if (cell == cells_.end()) other_cell_ = settings.empty() ? "no sweep" : "the sweep " + json_line(settings);
    if (cell == cells_.end() || *seed < batch_.seeds.first || *seed > batch_.seeds.last) return;
    if (!winner->text.empty() && std::ranges::count(teams_in(batch_.plans[cell->second]), winner->text) == 0)
      refuse(fmt::format("the winner is `{}`, but the scene has no such team", winner->text));
    if (winners_[cell->second].try_emplace(*seed, winner->text).first->second != winner->text)
      refuse(fmt::format("an earlier line gives seed {} another winner; is this a mix of two versions?", *seed));
  }

  void require_every_seed(size_t cell) const {
    const Winners& winners = winners_[cell];
    if (!winners.empty() && winners.size() - 1 == batch_.seeds.last - batch_.seeds.first) return;
    uint64_t missing = batch_.seeds.first;
    while (winners.contains(missing)) ++missing;
    const std::string settings = batch_.grid.label_of(cell);
    throw Failure(fmt::format("{} has no run with seed {}{}{}; give the --seeds and --sweep that made it", path_,
                              missing, settings.empty() ? "" : " and " + settings,
                              winners.empty() && !other_cell_.empty() ? ", but has runs with " + other_cell_ : ""));
  }

  const std::string& path_;
  const Batch& batch_;
  std::map<std::string, size_t> cells_;  // by key
  std::vector<Winners> winners_;
  size_t line_number_ = 0;
  std::string other_cell_;  // in words: one that the file has, and the batch has not
};

}  // namespace

bool is_result_text(std::string_view text) {
  size_t number = 0;
  // Even a first line that is cut short has its seed.
  return member_in(json::read(take_line(text, number), {}).root, "seed") != nullptr;
}

std::vector<Winners> read_winners(const std::string& path, std::string_view text, const Batch& batch) {
  return WinnerReader(path, batch).read(text);
}

}  // namespace ruse::tools
