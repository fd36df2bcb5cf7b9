#include "compiler/lower/tables/labels.h"

#include <array>
#include <string>

#include "compiler/lower/tables/hash.h"

namespace ruse::lower {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_in_word(char letter) {
  return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         letter == '.' || (letter & 0x80) != 0;
}

// Formatting a file must not change its labels.
std::string without_spaces(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, [](char letter) { return std::string_view(" \t\r\n;").find(letter) != std::string_view::npos; });
  return kept;
}

// Removes each number together with its unit.
std::string without_numbers(std::string_view text) {
  std::string kept;
  bool is_in_number = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool starts_word = at == 0 || !is_in_word(text[at - 1]);
    is_in_number = starts_word ? is_digit(text[at]) : is_in_number && is_in_word(text[at]);
    if (!is_in_number) kept += text[at];
  }
  return kept;
}

uint32_t add_hashes(Catalogue& catalogue, const std::array<Hash, 4>& hashes) {
  vm::Label label;
  for (size_t level = 0; level < hashes.size(); ++level)
    label.hashes[level] = static_cast<uint32_t>(hashes[level].value() >> 32);
  return add_row(catalogue.tables().labels, label);
}

uint32_t add_label(Catalogue& catalogue, Hash sort, std::string_view head, const model::Block& block) {
  const auto with = [&](std::string_view text) { return Hash(sort).add(without_spaces(text)); };
  Hash whole = with(head);
  for (const model::Statement* statement : block) whole.add(without_spaces(catalogue.source(statement->span)));
  return add_hashes(catalogue, {whole, with(head), with(without_numbers(head)), sort});
}

}  // namespace

uint32_t label_of(Catalogue& catalogue, const model::Clause& clause) {
  const Hash sort = Hash().add(static_cast<uint64_t>(clause.trigger)).add(clause.resumes ? 1 : 0);
  return add_label(catalogue, sort, catalogue.source(clause.span), clause.block);
}

uint32_t label_of(Catalogue& catalogue, const model::Clause& clause, std::string_view field) {
  // What was kept of one event means nothing to a clause for another.
  Hash sort = Hash().add(field);
  for (const model::Event* event : clause.pattern.events) sort.add(event->full_name);
  return add_label(catalogue, sort, catalogue.source(clause.span), clause.block);
}

uint32_t label_of(Catalogue& catalogue, const model::Step& step) {
  return add_label(catalogue, Hash(), step.text, step.block);
}

uint32_t label_of(Catalogue& catalogue, const model::Update& update, std::string_view field) {
  const std::string_view period = update.period != nullptr ? catalogue.source(update.period->span) : "";
  return add_label(catalogue, Hash().add(field), period, update.block);
}

std::optional<std::string> label_as_written(const model::Step& step, uint32_t index, const model::Expression& value) {
  if (index < step.applied) return "";
  if (!is_within(value.span, step.span)) return std::nullopt;
  const std::string label = step.behaviour->parameters[index]->name + ": ";
  const bool is_named =
      step.text.find("(" + label) != std::string::npos || step.text.find(" " + label) != std::string::npos;
  return is_named ? label : "";
}

uint32_t label_of_arm(Catalogue& catalogue, std::string_view head, const model::Block& block, std::string_view step) {
  std::string text(step);
  for (const model::Statement* statement : block) text.append(catalogue.source(statement->span)).append(" ");
  const Hash exact = Hash().add(without_spaces(text)), loose = Hash().add(without_spaces(without_numbers(text)));
  return add_hashes(catalogue, {Hash(exact).add(without_spaces(head)), exact,
                                Hash(loose).add(without_spaces(without_numbers(head))), loose});
}

}  // namespace ruse::lower
