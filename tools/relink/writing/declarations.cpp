#include "tools/relink/writing/declarations.h"

#include <fmt/format.h>

namespace ruse::relink {

Declarations::Declarations(Report& report) : report(report) {
  for (const std::string_view name : {entry_time, ended_count, call_ended}) top_level.claim(std::string(name), "");
}

std::string Declarations::key(const Fields& fields, std::string_view field, KeyType type, Remarks& remarks) {
  const std::string original(fields.text(field));
  std::map<KeyType, std::string>& by_type = keys_[original];
  const auto [entry, is_new] = by_type.try_emplace(type);
  std::string& name = entry->second;
  if (!is_new) return name;

  constexpr std::string_view zeros[] = {"false", "0", "0.0"};
  name = top_level.claim(plain_name(original), "unnamed");
  key_lines_.emplace_back(name, fmt::format(" = {}{}\n", zeros[static_cast<size_t>(type)],
                                            name == original ? "" : " // " + ticked(original)));
  if (by_type.size() > 1) {
    report.warn(
        fields.place(field),
        fmt::format("{} is used with several types; guessed that `{}` is a key of its own", ticked(original), name),
        remarks);
  }
  return name;
}

std::string Declarations::keys() const {
  std::string senses;
  std::string blackboard;
  for (const auto& [name, rest] : key_lines_) {
    if (written_.contains(name)) {
      blackboard += name + rest;
    } else {
      senses += fmt::format("sense {}{}", name, rest);
    }
  }
  return blackboard.empty() ? senses : fmt::format("{}\nblackboard {{\n{}}}\n", senses, blackboard);
}

}  // namespace ruse::relink
