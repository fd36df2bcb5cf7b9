#include "compiler/bytecode/parts.h"

#include <cstring>

#include "vm/format/checksum.h"

namespace ruse::bytecode {

std::vector<uint8_t> pack(const vm::Tables<ir::Vector>& tables, const CodeTables& code) {
  vm::ImageHeader header{.working_size = code.working_size, .program = tables.program};
  std::vector<uint8_t> bytes(sizeof header);
  const auto append = [&]<class Row>(const std::vector<Row>& rows) {
    bytes.resize((bytes.size() + vm::image_alignment - 1) / vm::image_alignment * vm::image_alignment);
    const auto* first = reinterpret_cast<const uint8_t*>(rows.data());
    bytes.insert(bytes.end(), first, first + rows.size() * sizeof(Row));
    return static_cast<uint32_t>(rows.size());
  };
#define RUSE_APPEND(Row, name) header.name = append(tables.name);
  RUSE_TABLES(RUSE_APPEND)
#undef RUSE_APPEND
#define RUSE_APPEND(Row, name) header.name = append(code.name);
  RUSE_CODE_TABLES(RUSE_APPEND)
#undef RUSE_APPEND
  if (bytes.size() > vm::max_image_size) return {};

  header.size = static_cast<uint32_t>(bytes.size());
  std::memcpy(bytes.data(), &header, sizeof header);
  header.checksum = vm::checksum(bytes.data() + vm::checksum_start, bytes.size() - vm::checksum_start);
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

}  // namespace ruse::bytecode
