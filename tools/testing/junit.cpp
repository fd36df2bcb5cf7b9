#include "tools/testing/junit.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "compiler/driver/files.h"
#include "tools/common/escape.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

struct Totals {
  size_t tests = 0;
  size_t failures = 0;
  double seconds = 0;

  void add(const TestResult& test) {
    ++tests;
    failures += test.failure.empty() ? 0 : 1;
    seconds += test.seconds;
  }
  std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", tests, failures, seconds);
  }
};

// A CI server keeps one result for each name, so a repeated one gets a number that no other name has.
void number_repeats(std::vector<std::string>& names) {
  std::set<std::string> taken(names.begin(), names.end());
  std::map<std::string, size_t> counts;
  for (std::string& name : names) {
    size_t& count = counts[name];
    if (++count == 1) continue;
    while (!taken.insert(fmt::format("{} ({})", name, count)).second) ++count;
    name = fmt::format("{} ({})", name, count);
  }
}

// "ai.boss" for ai/boss.ruse. Jenkins takes what precedes the last dot for a package, so only folders give dots.
std::string class_name(const std::string& path) {
  std::filesystem::path file = std::filesystem::path(path).lexically_normal().relative_path();
  if (driver::is_source_name(path)) file.replace_extension();
  std::vector<std::string> parts;
  for (const std::filesystem::path& part : file) {
    if (part == "..") continue;
    std::ranges::replace(parts.emplace_back(part.string()), '.', '_');
  }
  return joined(parts, ".");
}

// The names are XML already, since two texts may be one after that.
std::string case_xml(const std::string& name, const std::string& class_name, const std::string& path,
                     const TestResult& test) {
  std::string xml = fmt::format(R"(    <testcase name="{}" classname="{}" file="{}" line="{}" time="{:.3f}">)", name,
                                class_name, xml_text(path), test.line, test.seconds);
  if (!test.failure.empty()) {
    xml += fmt::format(R"(<failure message="{}">{}</failure>)", xml_text(test.failure), xml_text(test.details));
  }
  if (!test.output.empty()) xml += fmt::format("<system-out>{}</system-out>", xml_text(test.output));
  return xml + "</testcase>\n";
}

}  // namespace

std::string junit_xml(const std::vector<FileResults>& files) {
  Totals all;
  std::string suites;
  std::vector<std::string> classes;
  classes.reserve(files.size());
  for (const FileResults& file : files) classes.push_back(xml_text(class_name(file.path)));
  number_repeats(classes);
  for (size_t number = 0; number < files.size(); ++number) {
    const FileResults& file = files[number];
    if (file.tests.empty()) continue;
    std::vector<std::string> names;
    names.reserve(file.tests.size());
    for (const TestResult& test : file.tests) names.push_back(xml_text(test.name));
    number_repeats(names);
    Totals totals;
    std::string cases;
    for (size_t test = 0; test < names.size(); ++test) {
      totals.add(file.tests[test]);
      all.add(file.tests[test]);
      cases += case_xml(names[test], classes[number], file.path, file.tests[test]);
    }
    suites += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", xml_text(file.path), totals.attributes(),
                          cases);
  }
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n{}</testsuites>\n", all.attributes(),
                     suites);
}

}  // namespace ruse::tools
