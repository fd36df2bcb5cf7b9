#pragma once

#include <set>
#include <string>

namespace ruse::header {

// The names of one C scope.
class Scope {
 public:
  // `wanted`, with as many underscores after it as make it new here, and no word of C's or C++'s own.
  std::string claim(std::string wanted);

 private:
  std::set<std::string> taken_;
};

}  // namespace ruse::header
