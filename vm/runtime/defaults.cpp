#include "vm/include/ruse.h"

ruse_world_def ruse_world_def_default() {
  ruse_world_def def{};
  def.seed = 1;
  def.budget = 1'000'000;
  def.room = 1024;
  def.job_count = 1;
  return def;
}
