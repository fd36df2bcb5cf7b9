// Results in the XML that CI servers read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ruse::tools {

struct TestResult {
  std::string name;
  uint32_t line = 1;
  double seconds = 0;
  std::string output;
  std::string failure;  // in one line; empty if it passed
  std::string details;
};

struct FileResults {
  std::string path;
  std::vector<TestResult> tests;
};

std::string junit_xml(const std::vector<FileResults>& files);

}  // namespace ruse::tools
