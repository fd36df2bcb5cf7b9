// ruse-bench: see docs/performance.md.
#include <fmt/format.h>
#include <getopt.h>

#include <charconv>
#include <cstdio>
#include <stdexcept>

#include "bench/engines/implementations.h"
#include "bench/project/project.h"
#include "bench/report/summary.h"
#include "bench/suites/suites.h"
#include "compiler/driver/files.h"
#include "tools/common/failure.h"

namespace ruse::bench {
namespace {

using tools::UsageError;

struct Request {
  Settings settings;
  Selection suites;
  bool json = false;
  bool help = false;
  std::optional<std::string> page;
  std::optional<std::string> game_folder;
  int game_types = 1'200;
  Language game_language = Language::current;
};

struct WorkloadName {
  std::string_view name;
};

std::vector<WorkloadName> workload_names() {
  std::vector<WorkloadName> names;
  for (const Workload& workload : workloads) names.push_back({workload.name});
  names.push_back({game_workload});
  return names;
}

template <class Named>
std::string names_of(const Named& choices) {
  std::string names;
  for (const auto& choice : choices) names += fmt::format("{}{}", names.empty() ? "" : ", ", choice.name);
  return names;
}

std::string help_text() {
  return fmt::format(R"(Usage: ruse-bench [OPTION]...
Measures Ruse beside C++, C# and Lua, and fails if they do not all make the same decisions.

  --workload NAME        {}
  --implementation NAME  {}
  --suite NAME           {}; the first by default
  --all                  every suite
  --agents N             in place of 1,000, 10,000 and 100,000
  --rounds N             take the least time of so many runs; {} by default
  --brief                one round with small inputs
  --json                 print the workloads' rows as JSON
  --update PAGE          measure everything, and rewrite the figures in PAGE and the chart beside it
  --write-game DIR       write the scripts of a whole game into DIR, and measure nothing
  --types N              that game's enemy types; 1,200 by default
  --for-0.1              write it in the language of release 0.1, which has no variants

The options that take a NAME may be repeated.
)",
                     names_of(workload_names()), names_of(implementations()), names_of(suites), Settings().rounds);
}

template <class Named>
void select(Selection& selection, const Named& choices, std::string_view name) {
  for (const auto& choice : choices) {
    if (choice.name == name) return selection.names.push_back(std::string(name));
  }
  throw UsageError(fmt::format("`{}` is not one of {}", name, names_of(choices)));
}

int parse_count(std::string_view text, int most) {
  int count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (error == std::errc() && end == text.end() && count >= 1 && count <= most) return count;
  throw UsageError(fmt::format("`{}` is not a whole number from 1 to {}", text, most));
}

Request parse_request(int count, char** words) {
  static const option options[] = {
      {"workload", required_argument, nullptr, 'w'}, {"implementation", required_argument, nullptr, 'i'},
      {"suite", required_argument, nullptr, 's'},    {"all", no_argument, nullptr, 'A'},
      {"agents", required_argument, nullptr, 'a'},   {"rounds", required_argument, nullptr, 'r'},
      {"brief", no_argument, nullptr, 'b'},          {"json", no_argument, nullptr, 'j'},
      {"update", required_argument, nullptr, 'u'},   {"write-game", required_argument, nullptr, 'g'},
      {"types", required_argument, nullptr, 't'},    {"for-0.1", no_argument, nullptr, 'o'},
      {"help", no_argument, nullptr, 'h'},           {}};
  Request request;
  Settings& settings = request.settings;
  bool all = false;
  for (int letter = 0; (letter = getopt_long(count, words, "h", options, nullptr)) != -1;) {
    switch (letter) {
      case 'w': select(settings.workloads, workload_names(), optarg); break;
      case 'i': select(settings.implementations, implementations(), optarg); break;
      case 's': select(request.suites, suites, optarg); break;
      case 'A': all = true; break;
      case 'a': settings.agents = parse_count(optarg, 1'000'000); break;
      case 'r': settings.rounds = parse_count(optarg, 50); break;
      case 'b': settings.brief = true, settings.rounds = 1; break;
      case 'j': request.json = true; break;
      case 'u': request.page = optarg; break;
      case 'g': request.game_folder = optarg; break;
      case 't': request.game_types = parse_count(optarg, 20'000); break;
      case 'o': request.game_language = Language::release_0_1; break;
      case 'h': request.help = true; break;
      default: throw UsageError("--help lists the options");
    }
  }
  if (optind < count) throw UsageError(fmt::format("`{}` is not an option; --help lists them", words[optind]));
  if (request.page && (settings.brief || settings.agents || !settings.workloads.names.empty() ||
                       !settings.implementations.names.empty())) {
    throw UsageError("--update needs whole measurements; only --suite and --rounds can narrow it");
  }
  if (all) request.suites.names.clear();
  if (!all && !request.page && request.suites.names.empty()) request.suites.names = {"workloads"};
  if (request.json && request.suites.names != std::vector<std::string>{"workloads"}) {
    throw UsageError("--json is for the workloads alone");
  }
  return request;
}

std::string read_page(const std::string& path) {
  std::string error;
  std::optional<std::string> text = driver::read_file(path, error);
  if (!text) throw std::runtime_error(error);
  return std::move(*text);
}

void write_page(const std::string& path, const std::string& text) {
  std::string error;
  if (!driver::write_file(path, text, error)) throw std::runtime_error(error);
}

void update_page(const Request& request, Report& report) {
  const std::string& path = *request.page;
  // Some suites have only some of the targets.
  if (!request.suites.names.empty()) {
    std::erase_if(report.sections, [](const Section& section) { return section.name == "targets"; });
  }
  write_page(path, with_figures(read_page(path), report.sections));
  if (!report.rows.empty()) write_page(path.substr(0, path.rfind(".md")) + ".svg", svg_chart(report.rows));
}

void run(const Request& request) {
  if (request.help) return fmt::print("{}", help_text());
  if (request.game_folder) {
    return write_project(generate_project(request.game_types, request.game_language), *request.game_folder);
  }
  // A wrong path should not cost minutes to find out.
  if (request.page) read_page(*request.page);
  Report report;
  size_t printed = 0;
  const auto print_new_sections = [&] {
    for (; !request.json && printed < report.sections.size(); ++printed) {
      fmt::print("{}\n\n{}\n", report.sections[printed].title, markdown(report.sections[printed].table));
    }
    std::fflush(stdout);
  };
  for (const Suite& suite : suites) {
    if (request.suites.has(suite.name)) suite.measure(request.settings, report);
    print_new_sections();
  }
  conclude(report);
  print_new_sections();
  if (request.json) fmt::print("{}", json(report.rows));
  if (request.page) update_page(request, report);
}

}  // namespace
}  // namespace ruse::bench

int main(int count, char** words) {
  try {
    ruse::bench::run(ruse::bench::parse_request(count, words));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "ruse-bench: %s\n", error.what());
    return dynamic_cast<const ruse::tools::UsageError*>(&error) != nullptr ? 2 : 1;
  }
}
