#include "tools/testing/junit.h"

#include <fmt/core.h>

#include "tools/common/escape.h"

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

std::string case_xml(const std::string& path, const TestResult& test) {
  std::string xml = fmt::format(R"(    <testcase name="{0}" classname="{1}" file="{1}" line="{2}" time="{3:.3f}">)",
                                xml_text(test.name), xml_text(path), test.line, test.seconds);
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
  for (const FileResults& file : files) {
    Totals totals;
    std::string cases;
    for (const TestResult& test : file.tests) {
      totals.add(test);
      all.add(test);
      cases += case_xml(file.path, test);
    }
    if (cases.empty()) continue;
    suites += fmt::format("  <testsuite name=\"{}\" {}>\n{}  </testsuite>\n", xml_text(file.path), totals.attributes(),
                          cases);
  }
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n{}</testsuites>\n", all.attributes(),
                     suites);
}

}  // namespace ruse::tools
