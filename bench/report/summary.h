// The tables and the targets that follow from the workloads' rows. What was not measured is left out.
#pragma once

#include "bench/report/report.h"

namespace ruse::bench {

void summarise_workloads(Report& report);
// Adds the targets as a section, and what the benchmark ran on.
void conclude(Report& report);

}  // namespace ruse::bench
