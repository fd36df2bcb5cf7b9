#include "compiler/native/generate/unit.h"

#include <fmt/format.h>

#include "vm/format/short_names.h"

namespace ruse::native {

Unit::Unit(const ir::Module& module, const Target& target, const Options& options)
    : module(module),
      target(target),
      options(options),
      survey(module),
      metadata(module, target, options.debug_info),
      is_wanted_(module.functions.size()) {}

std::string Unit::shared_copy(uint32_t function) {
  if (!is_wanted_[function]) unwritten_.push_back(function);
  is_wanted_[function] = true;
  return local_symbol(module.functions[function].name, 'f', function);
}

std::optional<uint32_t> Unit::take_wanted_function() {
  if (unwritten_.empty()) return std::nullopt;
  const uint32_t function = unwritten_.back();
  unwritten_.pop_back();
  return function;
}

std::string Unit::local_symbol(std::string_view name, char kind, uint32_t number) {
  constexpr size_t longest_name = 100;
  return fmt::format("@ruse.{}.{}{}", header::c_identifier(name.substr(0, longest_name)), kind, number);
}

bool Unit::is_linked(uint32_t extern_index) const {
  return options.direct_externs && module.tables.externs[extern_index].used != 0;
}

std::string Unit::linked_symbol(uint32_t extern_index, header::ExternPart part) const {
  const uint32_t name = vm::short_name(module.tables, module.tables.externs[extern_index]);
  return "@" + header::extern_symbol(options.name, string_of(module, name), part);
}

}  // namespace ruse::native
