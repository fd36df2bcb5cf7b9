#include "compiler/bytecode/parts.h"

#include <cstring>
#include <span>

#include "vm/format/checksum.h"

namespace ruse::bytecode {
namespace {

size_t aligned(size_t offset) { return (offset + vm::image_alignment - 1) / vm::image_alignment * vm::image_alignment; }

}  // namespace

std::vector<uint8_t> pack(const vm::Tables<ir::Vector>& tables, const CodeTables& code) {
  vm::ImageHeader header{.working_size = code.working_size, .program = tables.program};
  std::vector<std::span<const uint8_t>> parts;
  vm::ImageHeaderExtension extension;
  size_t size = sizeof header + sizeof extension;
  const auto add = [&]<class Row>(const std::vector<Row>& rows) {
    parts.emplace_back(reinterpret_cast<const uint8_t*>(rows.data()), rows.size() * sizeof(Row));
    size = aligned(size) + parts.back().size();
    return static_cast<uint32_t>(rows.size());
  };
#define RUSE_ADD(Row, name) header.name = add(tables.name);
  RUSE_VERSION_1_TABLES(RUSE_ADD)
#undef RUSE_ADD
#define RUSE_ADD(Row, name) header.name = add(code.name);
  RUSE_CODE_TABLES(RUSE_ADD)
#undef RUSE_ADD
#define RUSE_ADD(Row, name) extension.name = add(tables.name);
  RUSE_VERSION_2_TABLES(RUSE_ADD)
#undef RUSE_ADD
  if (size > vm::max_image_size) return {};

  std::vector<uint8_t> bytes(sizeof header + sizeof extension);
  std::memcpy(bytes.data() + sizeof header, &extension, sizeof extension);
  bytes.reserve(size);
  for (const std::span<const uint8_t> part : parts) {
    bytes.resize(aligned(bytes.size()));
    bytes.insert(bytes.end(), part.begin(), part.end());
  }
  header.size = static_cast<uint32_t>(bytes.size());
  std::memcpy(bytes.data(), &header, sizeof header);
  header.checksum = vm::checksum(bytes.data() + vm::checksum_start, bytes.size() - vm::checksum_start);
  std::memcpy(bytes.data(), &header, sizeof header);
  return bytes;
}

}  // namespace ruse::bytecode
