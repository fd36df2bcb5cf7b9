// A command of `ruse` is one file in commands/:
//
//   class Greet : public Command {
//     void describe(Options& options) override { options.add("NAME", name_, "Whom to greet").required = true; }
//     bool run() override { Console::out.line("Hello, " + name_); return true; }
//     std::string name_;
//   };
//   const Registration<Greet> greet("greet", "Say hello");
//
// The library that does its work is linked in CMakeLists.txt, and compiling.h has what most commands need.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "tools/common/failure.h"
#include "tools/terminal/console.h"

namespace ruse::tools {

// How an option's text becomes its value. These throw a UsageError; overload them for other types.
void parse_option(const std::string& text, std::string& value);
void parse_option(const std::string& text, uint32_t& value);
void parse_option(const std::string& text, uint64_t& value);

template <class T>
void parse_option(const std::string& text, std::optional<T>& value) {
  parse_option(text, value.emplace());
}

// The value that a word stands for.
template <class T>
T one_of(const std::string& text, std::initializer_list<std::pair<const char*, T>> choices) {
  std::string words;
  for (const auto& [word, value] : choices) {
    if (text == word) return value;
    words += (words.empty() ? "" : ", ") + std::string(word);
  }
  throw UsageError("`" + text + "` is not one of " + words);
}

struct Option {
  // "FILE" stands alone, "--json" is a flag, and "-o,--output OUT" takes a value.
  std::string usage;
  std::string help;
  std::function<void(const std::string&)> take;
  bool repeats = false;
  bool required = false;
};

class Options {
 public:
  Option& add(Option option) { return options_.emplace_back(std::move(option)); }

  Option& add(std::string usage, bool& flag, std::string help) {
    return add({std::move(usage), std::move(help), [&flag](const std::string&) { flag = true; }});
  }

  template <class T>
  Option& add(std::string usage, T& value, std::string help) {
    return add({std::move(usage), std::move(help), [&value](const std::string& text) { parse_option(text, value); }});
  }

  template <class T>
  Option& add(std::string usage, std::vector<T>& values, std::string help) {
    const auto take = [&values](const std::string& text) { parse_option(text, values.emplace_back()); };
    return add({std::move(usage), std::move(help), take, true});
  }

  const std::deque<Option>& all() const { return options_; }

 private:
  std::deque<Option> options_;
};

class Command {
 public:
  virtual ~Command() = default;

  virtual void describe(Options& options) = 0;
  // The exit status is 0 for true; 1 for false or a Failure; and 2 for a UsageError.
  virtual bool run() = 0;
};

struct RegisteredCommand {
  std::string summary;
  std::unique_ptr<Command> command;
};
std::map<std::string, RegisteredCommand>& registered_commands();

template <class T>
struct Registration {
  Registration(const char* name, const char* summary) {
    registered_commands()[name] = {summary, std::make_unique<T>()};
  }
};

}  // namespace ruse::tools
