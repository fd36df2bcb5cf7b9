#include "compiler/native/generate/unit.h"

#include "vm/format/short_names.h"

namespace ruse::native {

Unit::Unit(const ir::Module& module, const Partition& partition, const Target& target, const Options& options)
    : module(module),
      partition(partition),
      target(target),
      options(options),
      metadata(module, target, options.debug_info) {}

const std::string& Unit::shared_copy(uint32_t function) {
  called.insert(function);
  return partition.shared_copies[function];
}

uint32_t Unit::place_of(vm::Table table, uint32_t row) {
  const auto [entry, is_new] = places_.try_emplace({table, row}, rows.size());
  if (is_new) rows.push_back(row);
  return entry->second;
}

bool Unit::is_linked(uint32_t extern_index) const {
  return options.direct_externs && module.tables.externs[extern_index].used != 0;
}

std::string Unit::linked_symbol(uint32_t extern_index, header::ExternPart part) const {
  const uint32_t name = vm::short_name(module.tables, module.tables.externs[extern_index]);
  return "@" + header::extern_symbol(options.name, string_of(module, name), part);
}

}  // namespace ruse::native
