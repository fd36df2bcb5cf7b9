// Odds for a terminal.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/common/escape.h"
#include "tools/common/text.h"
#include "tools/odds/report.h"
#include "tools/simulation/values.h"
#include "tools/terminal/columns.h"
#include "tools/why/writer.h"

namespace ruse::tools {
namespace {

constexpr int bar_width = 30;
constexpr size_t most_sequences = 8;
constexpr double least_change = 0.0005;

class Table {
 public:
  Table(const OddsReport& report, const FileNames& files, Painter paint)
      : report_(report),
        files_(files),
        paint_(paint),
        steps_(report.steps()),
        width_(std::max<size_t>(column_width(steps_), 9)) {}

  std::string write() {
    const Odds& first = report_.bands.front().points.front().reading.back();
    text_ = paint_(Style::bold, printable(report_.subject));
    if (!report_.situation.empty()) text_ += " with " + printable(report_.situation);
    if (report_.versions.size() > 1) text_ += ", against " + printable(report_.versions.front());
    text_ += WhyWriter{files_, paint_}.at(first.place) + '\n';
    for (const Band& band : report_.bands) {
      text_ += '\n';
      if (report_.axis) text_ += paint_(Style::bold, printable(band.text(*report_.axis))) + '\n';
      if (band.is_flat) {
        write_reading(band.points.front().reading);
      } else {
        write_slope(band);
      }
    }
    write_methods();
    return std::move(text_);
  }

 private:
  void write_reading(const Reading& reading) {
    const Odds& odds = reading.back();
    const Odds* old = reading.size() > 1 ? &reading.front() : nullptr;
    if (!report_.axis) {
      text_ += paint_(Style::faint, fmt::format("  {} {:>7} {}{:>6}", padded("option", width_), "weight",
                                                old != nullptr ? "   was   " : "", "chance")) +
               '\n';
    }
    for (const std::string& step : steps_) {
      const double before = old != nullptr ? old->chance_of(step) : 0;
      const Odds::Option* option = odds.find(step);
      if (report_.axis && odds.chance_of(step) == 0 && before == 0) continue;
      write_option(option != nullptr ? *option : Odds::Option{.step = step, .remark = "gone"}, old);
    }
    if (odds.no_choice > 0) {
      text_ +=
          fmt::format("  {} {:>7} {}{:>6}  {}\n", padded("no choice", width_), "", old != nullptr ? "         " : "",
                      percent(odds.no_choice), paint_(Style::faint, printable(odds.why_no_choice)));
    } else if (std::all_of(odds.options.begin(), odds.options.end(),
                           [](const auto& each) { return each.probability == 0; })) {
      text_ += paint_(Style::red, "  nothing can be drawn, and there is no `otherwise`") + '\n';
    }
  }

  void write_option(const Odds::Option& option, const Odds* old) {
    const double before = old != nullptr ? old->chance_of(option.step) : 0;
    const std::string row =
        fmt::format("  {} {:>7.5g} {}{:>6}", padded(option.step, width_), option.weight,
                    old != nullptr ? fmt::format("{:>6} → ", percent(before)) : "", percent(option.probability));
    text_ += paint_(option.probability > 0 ? Style::plain : Style::faint, row) + error_text(option.error);
    if (old != nullptr) text_ += change_text(option.probability - before);
    if (option.probability > 0) text_ += "  " + paint_(Style::blue, bar(option.probability, bar_width));
    if (!option.remark.empty()) text_ += "  " + paint_(Style::faint, printable(option.remark));
    text_.erase(text_.find_last_not_of(' ') + 1);
    text_ += '\n';
    write_sequences(option, old != nullptr ? old->find(option.step) : nullptr, old != nullptr);
  }

  void write_sequences(const Odds::Option& option, const Odds::Option* old, bool compares) {
    struct Row {
      std::string text;
      double now = 0, error = 0, before = 0;
    };
    std::vector<Row> rows;
    for (const Sequence& sequence : option.sequences)
      rows.push_back({sequence.text(), sequence.probability, sequence.error});
    for (const Sequence& sequence : old != nullptr ? old->sequences : std::vector<Sequence>()) {
      const auto same =
          std::find_if(rows.begin(), rows.end(), [&](const Row& row) { return row.text == sequence.text(); });
      (same != rows.end() ? *same : rows.emplace_back(Row{sequence.text()})).before = sequence.probability;
    }
    if (rows.size() == 1 && rows.front().text == option.step) return;
    while (rows.size() > most_sequences + 1) {
      const Row last = std::move(rows.back());
      rows.pop_back();
      rows.back() = {"other sequences", rows.back().now + last.now, 0, rows.back().before + last.before};
    }
    for (const Row& row : rows) {
      text_ += fmt::format("  {} {:>7} {}{}{}  {}\n", padded("", width_), "",
                           compares ? fmt::format("{:>6} → ", percent(row.before)) : "",
                           paint_(Style::cyan, fmt::format("{:>6}", percent(row.now))), error_text(row.error),
                           printable(row.text));
    }
  }

  void write_slope(const Band& band) {
    const std::vector<const Band::Point*> points = shown_points(band);
    std::string heading = "  " + padded("at", width_);
    for (const Band::Point* point : points) {
      const double value = point == points.front() ? band.low : point == points.back() ? band.high : point->value;
      heading += fmt::format(" {:>8}", report_.axis->label(value));
    }
    text_ += paint_(Style::faint, heading) + '\n';
    for (const std::string& step : steps_) {
      for (size_t version = report_.versions.size(); version-- > 0;) {
        const bool is_old = version + 1 < report_.versions.size();
        std::string row = "  " + padded(is_old ? "  was" : step, width_);
        std::string blocks;
        bool has_chance = false;
        double error = 0;
        for (const Band::Point* point : points) {
          constexpr const char* heights[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
          const double chance = point->reading[version].chance_of(step);
          row += fmt::format(" {:>8}", percent(chance));
          if (const Odds::Option* option = point->reading[version].find(step)) error = std::max(error, option->error);
          blocks += heights[static_cast<size_t>(std::ceil(std::min(chance, 1.0) * 8))];
          for (const Odds& odds : point->reading) has_chance = has_chance || odds.chance_of(step) > 0;
        }
        row += error_text(error);
        if (has_chance)
          text_ += paint_(is_old ? Style::faint : Style::plain, row) + "  " + paint_(Style::blue, blocks) + '\n';
      }
    }
  }

  static std::string error_text(double error) {
    return error >= least_change ? fmt::format(" ±{:.1f}", error * 100) : "";
  }

  std::string change_text(double change) const {
    if (std::abs(change) < least_change) return std::string(7, ' ');
    return paint_(change > 0 ? Style::green : Style::red, fmt::format(" {:>+6.1f}", change * 100));
  }

  void write_methods() {
    Method method;
    Method following;
    ruse_time delay = 0;
    for (const Band& band : report_.bands) {
      for (const Band::Point& point : band.points) {
        for (const Odds& odds : point.reading) {
          if (method.samples == 0 && (odds.method.samples != 0 || odds.method.ways > method.ways)) method = odds.method;
          if (odds.following && odds.following->samples != 0) following = *odds.following;
          delay = std::max(delay, odds.delay);
        }
      }
    }
    std::vector<std::string> lines;
    if (delay > 0) lines.push_back(fmt::format("The choice comes up to {} after the start.", format_time(delay)));
    if (method.samples != 0) {
      lines.push_back(
          fmt::format("Sampled from {} runs, since a random draw at {} comes first. ± is the error, at 95% confidence.",
                      method.samples, files_.brief(method.draw)));
    } else if (method.ways > 1) {
      lines.push_back(
          fmt::format("Exact, with no need to sample: the random draws that come first, from {}, can fall in {} ways.",
                      files_.brief(method.draw), method.ways));
    }
    if (following.samples != 0) {
      lines.push_back(fmt::format(
          "The sequences are sampled from {} runs, for the random draw at {}. ± is the error, at 95% confidence.",
          following.samples, files_.brief(following.draw)));
    }
    if (!lines.empty()) text_ += '\n';
    for (const std::string& line : lines) text_ += paint_(Style::faint, printable(line)) + '\n';
  }

  const OddsReport& report_;
  const FileNames& files_;
  Painter paint_;
  std::vector<std::string> steps_;
  size_t width_;
  std::string text_;
};

}  // namespace

std::string odds_table(const OddsReport& report, const FileNames& files, Painter paint) {
  return Table(report, files, paint).write();
}

}  // namespace ruse::tools
