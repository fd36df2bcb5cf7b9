// How each option of a `choose` came by its weight.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "tools/why/evidence.h"

namespace ruse::tools {
namespace {

using vm::TraceKind;

class ChoiceReader {
 public:
  ChoiceReader(const Evidence& evidence, size_t first)
      : evidence_(evidence), tables_(evidence.tables()), first_(first), rows_(evidence[first].info->list) {
    decision_.kind = Decision::Kind::choice;
    decision_.place = evidence.place(first);
    decision_.frame = evidence[first].frame;
    for (const vm::OptionInfo& option : tables_.options[rows_])
      decision_.options.push_back({.text = text_of(tables_, option.text)});
    withheld_.resize(rows_.count);
  }

  Decision read() {
    const size_t last = evidence_.size() - 1;
    for (size_t at = first_ + 1; at < last; ++at) hear(at);
    for (size_t number = 0; number < withheld_.size(); ++number) {
      Decision::Option& option = decision_.options[number];
      if (!option.reasons.empty()) continue;
      option.reasons = std::move(withheld_[number]);
      if (option.reasons.empty()) option.reasons.push_back({Reason::Mark::no, "not offered"});
      option.remark = option.reasons.front().text;
    }
    conclude(last);
    return std::move(decision_);
  }

 private:
  Decision::Option* option_of(const vm::TraceInfo& info) {
    const uint32_t number = info.subject - rows_.first;
    return number < rows_.count ? &decision_.options[number] : nullptr;
  }

  void hear(size_t at) {
    const TraceKind kind = evidence_.kind(at);
    if (kind == TraceKind::tested) return decision_.notes.push_back(evidence_.test(at));
    if (kind == TraceKind::skipped) return skip(*evidence_[at].info);
    const bool rules_out = kind == TraceKind::cooling || kind == TraceKind::passed_over;
    if (!rules_out && kind != TraceKind::weighed && kind != TraceKind::limited) return;
    Decision::Option* option = option_of(*evidence_[at].info);
    if (option == nullptr) return;
    if (!rules_out) return weigh(*option, at);
    Reason note{Reason::Mark::no, evidence_.text(at)};
    if (kind == TraceKind::cooling) note = {Reason::Mark::no, "cooling", evidence_.last_start(option->text)};
    option->remark = note.detail.empty() ? note.text : note.text + ": " + note.detail;
    option->reasons.push_back(std::move(note));
  }

  void weigh(Decision::Option& option, size_t at) {
    const auto given = load_value<float>(evidence_.values(at));
    Reason note{Reason::Mark::plain, fmt::format("weight {}", given), evidence_.values_read(at), evidence_.place(at)};
    if (evidence_.kind(at) == TraceKind::limited) {
      if (given >= option.weight) return;
      note.mark = Reason::Mark::no;
      option.remark = note.text = fmt::format("limit {} lowers it from {}", given, option.weight);
    } else if (!option.reasons.empty()) {
      option.remark = note.text += fmt::format(" replaces {}", option.weight);
    }
    option.weight = std::max(given, 0.0F);
    option.reasons.push_back(std::move(note));
  }

  // The lines of this `choose` are the rows that follow its first, up to that of the draw.
  void skip(const vm::TraceInfo& skipped) {
    if (decision_.notes.empty()) return;
    const auto place = [&](uint32_t position) {
      return std::tie(tables_.positions[position].line, tables_.positions[position].column);
    };
    const Reason& test = decision_.notes.back();
    const std::string why = test.mark == Reason::Mark::plain
                                ? fmt::format("not offered: `{}` took another arm", test.text)
                                : fmt::format("not offered: `{}` is {}", test.text, test.mark == Reason::Mark::yes);
    for (const vm::TraceInfo* line = evidence_[first_].info; line < evidence_[evidence_.size() - 1].info; ++line) {
      if (line->kind != TraceKind::weighed || option_of(*line) == nullptr) continue;
      if (place(line->position) < place(skipped.position) || place(line->position) >= place(skipped.subject)) continue;
      std::vector<Reason>& notes = withheld_[line->subject - rows_.first];
      if (notes.empty() || notes.back().text != why)
        notes.push_back({Reason::Mark::no, why, test.detail, evidence_.locate(line->position)});
    }
  }

  void conclude(size_t at) {
    std::vector<Decision::Option>& options = decision_.options;
    double total = 0;
    for (size_t number = 0; number < options.size(); ++number) {
      options[number].weight = std::max(load_value<float>(evidence_.values(at) + number * sizeof(float)), 0.0F);
      total += options[number].weight;
    }
    decision_.total = static_cast<float>(total);
    const int64_t drawn = evidence_[at].argument;
    if (drawn < 0) {
      const std::string otherwise = evidence_.text(at);
      decision_.title = otherwise.empty() ? "had nothing to choose" : "had nothing to choose, so " + otherwise;
      if (!otherwise.empty())
        options.push_back({otherwise, 0, 1, true, true, {{Reason::Mark::plain, "otherwise"}}, "otherwise"});
      return;
    }
    options[drawn].is_taken = true;
    decision_.title = "chose " + options[drawn].text;
    if (evidence_.kind(at) == TraceKind::chose_best) {
      options[drawn].chance = 1;
      decision_.title += ", the best";
      return;
    }
    for (Decision::Option& option : options) option.chance = option.weight / total;
    decision_.roll = load_value<float>(evidence_.values(at) + options.size() * sizeof(float));
  }

  const Evidence& evidence_;
  const Tables& tables_;
  size_t first_;
  vm::Range rows_;
  Decision decision_;
  std::vector<std::vector<Reason>> withheld_;
};

}  // namespace

Decision explain_choice(const Evidence& evidence, size_t first) { return ChoiceReader(evidence, first).read(); }

}  // namespace ruse::tools
