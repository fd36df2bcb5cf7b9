// How the lexer and the parser report the errors of one file.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "compiler/syntax/diagnostics.h"

namespace ruse::syntax {

class Reporter {
 public:
  Reporter(Diagnostics& diagnostics, uint32_t file) : diagnostics_(diagnostics), file_(file) {}

  Span span(uint32_t begin, uint32_t end) const { return {file_, begin, end}; }

  Diagnostic& add(Diagnostic diagnostic) {
    offsets_.push_back(diagnostic.span.begin);
    return diagnostics_.add(std::move(diagnostic));
  }
  Diagnostic& error(Span span, std::string message) { return add({.span = span, .message = std::move(message)}); }

  // Where each error starts.
  const std::vector<uint32_t>& offsets() const { return offsets_; }
  // Whether the file is so far from being Ruse that reading on is a waste of time.
  bool hopeless() const { return offsets_.size() >= 1000; }

  // Says of the latest error that more text at the end could mend it.
  void blame_end_of_input() { ++caused_by_end_; }
  bool only_stops_short() const { return caused_by_end_ > 0 && caused_by_end_ == offsets_.size(); }

 private:
  Diagnostics& diagnostics_;
  uint32_t file_;
  std::vector<uint32_t> offsets_;
  size_t caused_by_end_ = 0;
};

}  // namespace ruse::syntax
