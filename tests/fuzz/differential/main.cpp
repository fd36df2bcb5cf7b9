// Tries random programs, and shrinks those that fail. See docs/guarantees.md.
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <charconv>
#include <cstring>
#include <map>

#include "tests/fuzz/differential/shrink.h"
#include "tests/fuzz/differential/trial.h"

namespace ruse::fuzz {
namespace {

constexpr const char* usage = R"(usage: ruse-differential [--first SEED] [--count N] [--native] [--print] [--no-shrink]
  --native     also runs each program on the JIT and ahead of time
  --print      prints the first program, and runs nothing
  --no-shrink  shows the first failure of each kind as it is
)";

struct Arguments {
  uint64_t first = 1, count = 1000;
  bool native = false, print = false, shrinks = true;
};

// What a child process leaves for its parent, even if it crashes.
struct Shared {
  Counts counts;
  uint64_t seed;
  char verdict[8192];
};

// A crash or a hang is a verdict like any other.
std::string in_child(Shared& shared, const std::function<std::string()>& work) {
  shared.verdict[0] = 0;
  std::fflush(stdout);
  const pid_t child = fork();
  if (child < 0) return "no process could be started";
  if (child == 0) {
    const rlimit seconds{120, 120};
    setrlimit(RLIMIT_CPU, &seconds);
    std::snprintf(shared.verdict, sizeof shared.verdict, "%s", work().c_str());
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) return fmt::format("it ends in a signal: {}", strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) == 0 ? shared.verdict : "it ends the process";
}

std::string kind_of(const std::string& verdict) { return verdict.substr(0, verdict.find('\n')); }

void report(Shared& shared, Trial trial, const std::string& verdict, bool shrinks) {
  const auto judge = [&](const Trial& tried) {
    return in_child(shared, [&] {
      Counts ignored;
      return run_trial(tried, ignored);
    });
  };
  const auto fails_with = [&](std::string Trial::* part, const std::string& text) {
    Trial smaller = trial;
    smaller.*part = text;
    return kind_of(judge(smaller)) == kind_of(verdict);
  };
  if (shrinks && kind_of(verdict) != "it does not check") {
    if (!trial.patch.empty() && fails_with(&Trial::patch, "")) trial.patch.clear();
    for (const auto part : {&Trial::source, &Trial::patch}) {
      trial.*part = shrink(trial.*part, [&](const std::string& text) { return fails_with(part, text); });
    }
    fmt::print("{}{}{}", trial.source, trial.patch.empty() ? "" : "// reloaded as\n", trial.patch);
  }
  fmt::print("seed {}: {}\n\n", trial.seed, judge(trial));
}

int search(const Arguments& arguments) {
  void* memory = mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return 1;
  Shared& shared = *new (memory) Shared{};
  std::map<std::string, std::vector<uint64_t>> failures;
  const uint64_t end = arguments.first + arguments.count;
  for (shared.seed = arguments.first; shared.seed < end;) {
    const std::string verdict = in_child(shared, [&] {
      for (int left = arguments.native ? 20 : 100; left > 0 && shared.seed < end; --left, ++shared.seed) {
        std::string found = run_trial(generate_trial(shared.seed, arguments.native), shared.counts);
        if (!found.empty()) return found;
      }
      return std::string();
    });
    if (verdict.empty()) continue;
    std::vector<uint64_t>& seeds = failures[kind_of(verdict)];
    if (seeds.empty()) report(shared, generate_trial(shared.seed, arguments.native), verdict, arguments.shrinks);
    seeds.push_back(shared.seed++);
  }
  for (const auto& [kind, seeds] : failures) {
    fmt::print("{} failed: {}; seeds", seeds.size(), kind);
    for (size_t i = 0; i < std::min<size_t>(seeds.size(), 10); ++i) fmt::print(" {}", seeds[i]);
    fmt::print("\n");
  }
  const Counts& counts = shared.counts;
  fmt::print("{} programs of {} lines passed: {} runs, {} ticks, {} frames followed\n", counts.programs, counts.lines,
             counts.runs, counts.ticks, counts.frames);
  return failures.empty() ? 0 : 1;
}

bool parse(int count, char** words, Arguments& arguments) {
  for (int i = 1; i < count; ++i) {
    const std::string_view word = words[i];
    if (word == "--native") {
      arguments.native = true;
    } else if (word == "--print") {
      arguments.print = true;
    } else if (word == "--no-shrink") {
      arguments.shrinks = false;
    } else if ((word == "--first" || word == "--count") && ++i < count) {
      const char* end = words[i] + std::strlen(words[i]);
      if (std::from_chars(words[i], end, word == "--first" ? arguments.first : arguments.count).ptr != end) return false;
    } else {
      return false;
    }
  }
  return true;
}

}  // namespace
}  // namespace ruse::fuzz

int main(int count, char** words) try {
  using namespace ruse::fuzz;
  Arguments arguments;
  if (!parse(count, words, arguments)) {
    std::fputs(usage, stderr);
    return 2;
  }
  if (!arguments.print) return search(arguments);
  const Trial trial = generate_trial(arguments.first, false);
  fmt::print("{}{}{}", trial.source, trial.patch.empty() ? "" : "// reloaded as\n", trial.patch);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
