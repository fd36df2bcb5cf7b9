#include "compiler/bytecode/parts.h"

#include <array>
#include <memory>

#include "vm/format/packing.h"

namespace ruse::bytecode {

std::vector<uint8_t> pack(const vm::Tables<ir::Vector>& tables, CodeTables code, const ForEach& for_each) {
  vm::Image image;
  image.tables.program = tables.program;
  image.working_size = code.working_size;
  const auto view_of = []<class Row>(const std::vector<Row>& rows) {
    return vm::View<Row>{rows.data(), static_cast<uint32_t>(rows.size())};
  };
#define RUSE_VIEW(Row, name) image.tables.name = view_of(tables.name);
  RUSE_TABLES(RUSE_VIEW)
#undef RUSE_VIEW
#define RUSE_VIEW(Row, name) image.name = view_of(code.name);
  RUSE_CODE_TABLES(RUSE_VIEW)
#undef RUSE_VIEW
  if (vm::room_to_write(image) == 0) return {};

  struct Packed {
    std::unique_ptr<uint8_t[]> bytes;  // most of which is never touched, and so costs nothing
    size_t size = 0;
  };
  std::array<Packed, vm::table_count> packed;
  const auto pack_one = [&](size_t turn) {
    // The code is as large as all the rest, so it goes first.
    const size_t number = (turn + static_cast<size_t>(vm::Table::code)) % vm::table_count;
    const auto table = static_cast<vm::Table>(number);
    const vm::View<uint8_t> rows = image.rows_of(table);
    const uint32_t size = rows.size() * vm::row_size(table);
    Packed& own = packed[number] = {std::make_unique_for_overwrite<uint8_t[]>(vm::room_to_pack(size))};
    own.size = vm::pack_table(table, rows.data(), size, own.bytes.get()) - own.bytes.get();
  };
  if (for_each) {
    for_each(packed.size(), pack_one);
  } else {
    for (size_t turn = 0; turn < packed.size(); ++turn) pack_one(turn);
  }

  // This is where a build needs the most memory. The header takes only the counts of the rows.
  code = {};
  size_t size = vm::image_header_size;
  for (const Packed& each : packed) size += each.size;
  std::vector<uint8_t> bytes(vm::image_header_size);
  bytes.reserve(size);
  for (Packed& each : packed) {
    bytes.insert(bytes.end(), each.bytes.get(), each.bytes.get() + each.size);
    each = {};
  }
  vm::write_header(image, bytes.data(), size);
  return bytes;
}

}  // namespace ruse::bytecode
