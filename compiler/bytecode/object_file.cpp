#include "compiler/bytecode/object_file.h"

#include <algorithm>

namespace ruse::bytecode {
namespace {

template <class AnyObject, class VisitValue, class VisitTable>
void for_each_member(AnyObject& object, VisitValue value, VisitTable table) {
  value(object.tables.program);
  value(object.code.working_size);
  table(object.exports.nodes);
  table(object.exports.options);
#define RUSE_VISIT(Row, name) table(object.tables.name);
  RUSE_TABLES(RUSE_VISIT)
#undef RUSE_VISIT
#define RUSE_VISIT(Row, name) table(object.code.name);
  RUSE_CODE_TABLES(RUSE_VISIT)
#undef RUSE_VISIT
}

}  // namespace

std::string write_object(const Object& object) {
  std::string bytes;
  const auto write = [&](const void* from, size_t size) {
    if (size != 0) bytes.append(static_cast<const char*>(from), size);
  };
  const auto value = [&](const auto& each) { write(&each, sizeof each); };
  for_each_member(object, value, [&]<class Row>(const std::vector<Row>& rows) {
    value(static_cast<uint32_t>(rows.size()));
    write(rows.data(), rows.size() * sizeof(Row));
  });
  return bytes;
}

Object read_object(std::string_view bytes) {
  Object object;
  const auto read = [&](void* to, size_t size) { bytes.remove_prefix(bytes.copy(static_cast<char*>(to), size)); };
  const auto value = [&](auto& each) { read(&each, sizeof each); };
  for_each_member(object, value, [&]<class Row>(std::vector<Row>& rows) {
    uint32_t count = 0;
    value(count);
    rows.resize(count);
    read(rows.data(), rows.size() * sizeof(Row));
  });
  return object;
}

}  // namespace ruse::bytecode
