// Runs that the debugger makes itself. These throw a Failure.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "tools/debug/feed.h"
#include "tools/simulation/run_plan.h"

namespace ruse::tools {

// It ticks only when the debugger has seen all that came before. The plan points into the compilation.
std::unique_ptr<Feed> feed_from_run(std::unique_ptr<driver::Compilation> compilation, const RunPlan& plan,
                                    const Settings& settings, ruse_time duration);

// The test runs to its end at once. Its name may be given by any part that fits only one. Whether it passed is the
// feed's ending. The compilation must have its checked program, from which the twin's very build is made.
std::unique_ptr<Feed> feed_from_test(driver::Compilation& compilation, const std::string& name,
                                     const Settings& settings, driver::Engine engine);

}  // namespace ruse::tools
