// How each option of a `choose` came by its weight.
#include <fmt/format.h>

#include <algorithm>

#include "tools/timeline/labels.h"
#include "tools/why/evidence.h"

namespace ruse::tools {
namespace {

using vm::TraceKind;

class ChoiceReader {
 public:
  ChoiceReader(const Evidence& evidence, size_t first)
      : evidence_(evidence), tables_(evidence.tables()), first_(first), range_(evidence[first].info->list) {
    decision_.kind = Decision::Kind::choice;
    decision_.place = evidence.place(first);
    decision_.frame = evidence[first].frame;
    for (const vm::OptionInfo& option : tables_.options[range_])
      rows_.push_back({{.text = text_of(tables_, option.text)}});
  }

  Decision read() {
    const size_t last = evidence_.size() - 1;
    find_lines(last);
    for (size_t at = first_ + 1; at < last; ++at) hear(at);
    conclude(last);
    return std::move(decision_);
  }

 private:
  // A line in a loop has a row for each turn. The first of them also keeps what is known of the line as a whole.
  struct Row {
    Decision::Option option;
    bool is_first_of_line = false;
    bool is_in_loop = false;
    bool is_offered = false;     // by its own turn
    bool has_any_offer = false;  // by any turn
    std::vector<Reason> withheld;
  };

  Row* row_of(const vm::TraceInfo& info, int64_t distance = 0) {
    const uint32_t number = info.subject + static_cast<uint32_t>(distance) - range_.first;
    return info.subject != vm::no_index && number < range_.count ? &rows_[number] : nullptr;
  }

  // The trace points of this `choose` are the rows of their table that follow its first, up to that of the draw.
  void find_lines(size_t last) {
    for (const vm::TraceInfo* line = evidence_[first_].info; line < evidence_[last].info; ++line) {
      Row* row = line->kind == TraceKind::weighed || line->kind == TraceKind::offered ? row_of(*line) : nullptr;
      if (row == nullptr) continue;
      row->is_first_of_line = true;
      row->is_in_loop = row->is_in_loop || line->kind == TraceKind::offered;
      if (line->kind == TraceKind::weighed) lines_.push_back(line);
    }
  }

  void hear(size_t at) {
    const vm::TraceInfo& info = *evidence_[at].info;
    switch (info.kind) {
      case TraceKind::tested: return decision_.notes.push_back(evidence_.test(at));
      case TraceKind::skipped: return skip(at);
      case TraceKind::offered: return offer(at);
      case TraceKind::weighed:
      case TraceKind::limited:
      case TraceKind::scaled:
        if (Row* row = row_of(info, evidence_[at].argument)) weigh(row->option, at);
        return;
      case TraceKind::cooling:
      case TraceKind::passed_over:
        if (Row* row = row_of(info, evidence_[at].argument)) rule_out(row->option, at);
        return;
      default: return;
    }
  }

  void offer(size_t at) {
    Row* line = row_of(*evidence_[at].info);
    Row* row = row_of(*evidence_[at].info, evidence_[at].argument);
    if (line == nullptr || row == nullptr) return;
    line->has_any_offer = row->is_offered = true;
    row->option.text = evidence_.offer(at);
  }

  void rule_out(Decision::Option& option, size_t at) {
    Reason note{Reason::Mark::no, evidence_.text(at), "", evidence_.place(at)};
    if (evidence_.kind(at) == TraceKind::cooling)
      note = {Reason::Mark::no, "cooling", evidence_.last_start(option.text), note.place};
    option.remark = note.detail.empty() ? note.text : note.text + ": " + note.detail;
    option.reasons.push_back(std::move(note));
  }

  void weigh(Decision::Option& option, size_t at) {
    const auto given = load_value<float>(evidence_.values(at));
    float weight = given > 0 ? given : 0;
    Reason note{Reason::Mark::plain, fmt::format("weight {}", given), evidence_.values_read(at), evidence_.place(at)};
    note.causes = evidence_.causes(at);
    if (evidence_.kind(at) == TraceKind::limited) {
      if (weight >= option.weight) return;
      note.mark = Reason::Mark::no;
      option.remark = note.text = fmt::format("limit {} lowers it from {}", given, option.weight);
    } else if (evidence_.kind(at) == TraceKind::scaled) {
      if (weight == 1 || option.weight == 0) return;
      note.mark = weight < 1 ? Reason::Mark::no : Reason::Mark::yes;
      option.remark = note.text =
          fmt::format("scale {} {} it from {}", given, weight < 1 ? "lowers" : "raises", option.weight);
      weight *= option.weight;
    } else if (!option.reasons.empty()) {
      option.remark = note.text += fmt::format(" replaces {}", option.weight);
    }
    option.weight = weight;
    option.reasons.push_back(std::move(note));
  }

  void skip(size_t at) {
    if (decision_.notes.empty() || tables_.types[evidence_[at].info->values_type].size < sizeof(uint32_t)) return;
    const Reason& test = decision_.notes.back();
    const std::string why = test.mark == Reason::Mark::plain
                                ? fmt::format("not offered: `{}` took another arm", test.text)
                                : fmt::format("not offered: `{}` is {}", test.text, test.mark == Reason::Mark::yes);
    const size_t end = std::min<size_t>(load_value<uint32_t>(evidence_.values(at)), lines_.size());
    for (auto number = static_cast<size_t>(evidence_[at].argument); number < end; ++number) {
      std::vector<Reason>& notes = row_of(*lines_[number])->withheld;
      if (notes.empty() || notes.back().text != why || notes.back().detail != test.detail)
        notes.push_back({Reason::Mark::no, why, test.detail, evidence_.locate(lines_[number]->position)});
    }
  }

  static void say_withheld(Decision::Option& option, std::vector<Reason> reasons, Reason otherwise) {
    option.reasons = std::move(reasons);
    if (option.reasons.empty()) option.reasons.push_back(std::move(otherwise));
    option.remark = option.reasons.front().text;
  }

  // The turns that never came are left out. Those that came and passed a line by share one entry, after the others.
  void list_options() {
    Namesakes namesakes;
    std::vector<Decision::Option> unoffered;
    for (size_t number = 0; number < rows_.size(); ++number) {
      Row& row = rows_[number];
      if (row.is_in_loop && (!row.withheld.empty() || !row.has_any_offer)) {
        const vm::OptionInfo& line = tables_.options[range_.first + static_cast<uint32_t>(number)];
        unoffered.push_back({.text = text_of(tables_, line.text), .is_unoffered_loop = true});
        say_withheld(
            unoffered.back(), std::move(row.withheld),
            {Reason::Mark::no, "not offered: no turn of its loop came to it", "", evidence_.locate(line.position)});
      } else if (!row.is_in_loop && row.is_first_of_line && row.option.reasons.empty()) {
        say_withheld(row.option, std::move(row.withheld), {Reason::Mark::no, "not offered"});
      }
      if (row.is_offered) row.option.text = namesakes.numbered(row.option.text);
      if (row.is_offered || (row.is_first_of_line && !row.is_in_loop)) decision_.options.push_back(row.option);
    }
    decision_.options.insert(decision_.options.end(), unoffered.begin(), unoffered.end());
  }

  void conclude(size_t at) {
    const int64_t drawn = evidence_[at].argument;
    const bool takes_best = evidence_.kind(at) == TraceKind::chose_best;
    double total = 0;
    for (size_t number = 0; number < rows_.size(); ++number) {
      Decision::Option& option = rows_[number].option;
      option.weight = std::max(load_value<float>(evidence_.values(at) + number * sizeof(float)), 0.0F);
      option.is_taken = static_cast<int64_t>(number) == drawn;
      total += option.weight;
    }
    decision_.total = static_cast<float>(total);
    list_options();
    if (drawn < 0) {
      const std::string otherwise = evidence_.text(at);
      decision_.title = otherwise.empty() ? "had nothing to choose" : "had nothing to choose, so " + otherwise;
      if (otherwise.empty()) return;
      return decision_.options.push_back({.text = otherwise,
                                          .chance = 1,
                                          .is_taken = true,
                                          .is_otherwise = true,
                                          .reasons = {{Reason::Mark::plain, "otherwise"}},
                                          .remark = "otherwise"});
    }
    for (Decision::Option& option : decision_.options) {
      option.chance = !takes_best ? option.weight / total : option.is_taken ? 1 : 0;
      if (option.is_taken) decision_.title = "chose " + option.text + (takes_best ? ", the best" : "");
    }
    if (!takes_best) decision_.roll = load_value<float>(evidence_.values(at) + rows_.size() * sizeof(float));
  }

  const Evidence& evidence_;
  const Tables& tables_;
  size_t first_;
  vm::Range range_;
  std::vector<Row> rows_;
  std::vector<const vm::TraceInfo*> lines_;  // the `weight` lines, in order
  Decision decision_;
};

}  // namespace

Decision explain_choice(const Evidence& evidence, size_t first) { return ChoiceReader(evidence, first).read(); }

}  // namespace ruse::tools
