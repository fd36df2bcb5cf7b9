// Tries random programs, and shrinks those that fail. See docs/guarantees.md.
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <charconv>
#include <cstring>
#include <map>

#include "compiler/driver/files.h"
#include "tests/fuzz/differential/shrink.h"
#include "tests/fuzz/differential/trial.h"

namespace ruse::fuzz {
namespace {

constexpr const char* usage =
    R"(usage: ruse-differential [--first SEED] [--count N] [--size N] [--native | --c] [--print] [--digest] [--no-shrink]
                         [FILE...]
  FILE         is played by the game of each seed, in place of a random program
  --size       about how many statements a behaviour has: 12
  --native     runs each program on the JIT too, and every eighth ahead of time
  --c          runs each program through C too, with $CC and $CFLAGS
  --print      prints the first program, and runs nothing
  --digest     prints a hash of what each FILE does in the first game, or `failed`
  --no-shrink  shows the first failure of each kind as it is
)";

struct Arguments {
  uint64_t first = 1, count = 1000, size = 12;
  std::vector<std::string> files;
  Native native = Native::none;
  bool print = false, digest = false, shrinks = true;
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

constexpr std::string_view patch_mark = "// reloaded as\n";

void print_trial(const Trial& trial) {
  fmt::print("{}{}{}", trial.source, trial.patch.empty() ? "" : patch_mark, trial.patch);
}

Trial read_trial(const std::string& path) {
  std::string error;
  const std::optional<std::string> text = driver::read_file(path, error);
  if (!text) throw std::runtime_error(error);
  const size_t mark = text->find(patch_mark);
  return {0, text->substr(0, mark), mark == std::string::npos ? "" : text->substr(mark + patch_mark.size())};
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
    print_trial(trial);
  }
  fmt::print("seed {}: {}\n\n", trial.seed, judge(trial));
}

int search(const Arguments& arguments, const std::function<Trial(uint64_t)>& trial_of) {
  void* memory = mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return 1;
  Shared& shared = *new (memory) Shared{};
  std::map<std::string, std::vector<uint64_t>> failures;
  const uint64_t end = arguments.first + arguments.count;
  for (shared.seed = arguments.first; shared.seed < end;) {
    const std::string verdict = in_child(shared, [&] {
      for (int left = arguments.native != Native::none ? 20 : 100; left > 0 && shared.seed < end;
           --left, ++shared.seed) {
        std::string found = run_trial(trial_of(shared.seed), shared.counts);
        if (!found.empty()) return found;
      }
      return std::string();
    });
    if (verdict.empty()) continue;
    std::vector<uint64_t>& seeds = failures[kind_of(verdict)];
    if (seeds.empty()) report(shared, trial_of(shared.seed), verdict, arguments.shrinks);
    seeds.push_back(shared.seed++);
  }
  for (const auto& [kind, seeds] : failures) {
    fmt::print("{} failed: {}; seeds", seeds.size(), kind);
    for (size_t i = 0; i < std::min<size_t>(seeds.size(), 10); ++i) fmt::print(" {}", seeds[i]);
    fmt::print("\n");
  }
  const Counts& counts = shared.counts;
  fmt::print("{} programs of {} lines passed: {} runs, {} ticks, {} frames followed, {} written out, {} in groups\n",
             counts.programs, counts.lines, counts.runs, counts.ticks, counts.frames, counts.written_out,
             counts.in_groups);
  fmt::print("cached builds left out {} modules\n", counts.modules_left_out);
  return failures.empty() ? 0 : 1;
}

bool parse(int count, char** words, Arguments& arguments) {
  for (int i = 1; i < count; ++i) {
    const std::string_view word = words[i];
    if (word == "--native") {
      arguments.native = Native::llvm;
    } else if (word == "--c") {
      arguments.native = Native::c;
    } else if (word == "--print") {
      arguments.print = true;
    } else if (word == "--digest") {
      arguments.digest = true;
    } else if (word == "--no-shrink") {
      arguments.shrinks = false;
    } else if ((word == "--first" || word == "--count" || word == "--size") && ++i < count) {
      const char* end = words[i] + std::strlen(words[i]);
      uint64_t& number = word == "--first" ? arguments.first : word == "--count" ? arguments.count : arguments.size;
      if (std::from_chars(words[i], end, number).ptr != end) return false;
    } else if (!word.starts_with('-')) {
      arguments.files.emplace_back(word);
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
  const auto size = static_cast<int>(arguments.size);
  if (arguments.print) {
    print_trial(generate_trial(arguments.first, size, arguments.native));
    return 0;
  }
  if (arguments.files.empty()) {
    return search(arguments, [&](uint64_t seed) { return generate_trial(seed, size, arguments.native); });
  }
  int status = 0;
  for (const std::string& file : arguments.files) {
    const Trial read = read_trial(file);
    if (arguments.digest) {
      const std::optional<std::string> trace = trace_of({arguments.first, read.source});
      fmt::print("{}\n", trace ? std::to_string(std::hash<std::string>{}(*trace)) : "failed");
      continue;
    }
    fmt::print("{}: ", file);
    status |= search(arguments, [&](uint64_t seed) { return Trial{seed, read.source, read.patch, arguments.native}; });
  }
  return status;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
