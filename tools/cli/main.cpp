#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <new>

#include "compiler/platform/process.h"
#include "tools/cli/parsing/command_line.h"

#ifdef RUSE_HAS_MIMALLOC
#include <mimalloc.h>
#endif

namespace ruse::tools {
namespace {

enum ExitStatus : int { success = 0, input_at_fault = 1, wrong_command_line = 2 };

ExitStatus run_command(int argc, const char* const* argv) {
  try {
    Command* command = parse_command_line(argc, argv);
    return command == nullptr || command->run() ? success : input_at_fault;
  } catch (const UsageError& error) {
    report_error(error.what());
    const bool is_known = argc > 1 && registered_commands().contains(argv[1]);
    Console::err.line(is_known ? fmt::format("  help: `ruse {} --help` lists its options", argv[1])
                               : "  help: `ruse --help` lists the commands");
    return wrong_command_line;
  } catch (const std::bad_alloc&) {
    report_error("out of memory");
  } catch (const std::exception& error) {
    if (*error.what() != '\0') report_error(error.what());
  }
  return input_at_fault;
}

bool finish_output() {
  Console::out.flush();
  const int failure = Console::out.failure();
  // A reader that has seen enough, such as `head`, needs no message.
  if (failure != 0 && failure != EPIPE)
    report_error(fmt::format("cannot write the output: {}", std::strerror(failure)));
  return failure == 0;
}

}  // namespace
}  // namespace ruse::tools

int main(int argc, char** argv) {
  using namespace ruse::tools;
#ifdef RUSE_HAS_MIMALLOC
  // Large pages save most of a large build's page faults. The delays are those of mimalloc 2.0, and later ones differ.
  mi_option_enable(mi_option_large_os_pages);
#if MI_MALLOC_VERSION >= 200 && MI_MALLOC_VERSION < 210
  mi_option_set(mi_option_eager_commit_delay, 0);
  mi_option_set(mi_option_segment_decommit_delay, 0);
#endif
#endif
  ruse::platform::prepare_process();
  const ExitStatus status = run_command(argc, argv);
  return finish_output() || status != success ? status : input_at_fault;
}
