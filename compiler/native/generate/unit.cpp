#include "compiler/native/generate/unit.h"

#include "compiler/native/generate/source.h"
#include "vm/format/short_names.h"

namespace ruse::native {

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

std::string Unit::linked_symbol(uint32_t extern_index, header::ExternPart part) {
  const vm::ExternInfo& declared = module.tables.externs[extern_index];
  const bool has_part = (declared.kind == vm::ExternKind::action) == (part != header::ExternPart::function);
  if (!is_linked(extern_index) || !has_part) return {};
  const std::string_view name = string_of(module, vm::short_name(module.tables, declared));
  return linked.emplace(header::extern_symbol(options.name, name, part), part).first->first;
}

std::vector<std::string> Unit::linked_bindings() {
  using enum header::ExternPart;
  std::vector<std::string> members;
  for (uint32_t index = 0; index < module.tables.externs.size(); ++index) {
    members.emplace_back();  // `user`
    for (const header::ExternPart part : {function, start, end}) members.push_back(linked_symbol(index, part));
  }
  return members;
}

const Signature& signature_of(header::ExternPart part) {
  if (part == header::ExternPart::function) return signature::extern_function;
  return part == header::ExternPart::start ? signature::action_start : signature::action_end;
}

}  // namespace ruse::native
