#include "vm/format/image.h"

#include <cstdio>
#include <cstring>

#include "vm/core/arithmetic.h"
#include "vm/core/bytes.h"
#include "vm/format/checksum.h"
#include "vm/format/packing.h"
#include "vm/format/verifier/verifier.h"

namespace ruse::vm {
namespace {

template <class... Values>
bool refuse(ImageError& error, ImageError::Kind kind, const char* format, Values... values) {
  error.kind = kind;
  if constexpr (sizeof...(values) == 0) {
    std::snprintf(error.message, sizeof error.message, "%s", format);
  } else {
    std::snprintf(error.message, sizeof error.message, format, static_cast<unsigned long long>(values)...);
  }
  return false;
}

constexpr uint32_t tables_in(uint32_t version) {
  return version == 1 ? static_cast<uint32_t>(Table::code) + 1 : table_count;
}
constexpr size_t header_size(uint32_t version) { return row_counts_start + tables_in(version) * sizeof(uint32_t); }
constexpr uint64_t aligned(uint64_t offset) {
  return (offset + image_alignment - 1) / image_alignment * image_alignment;
}

uint32_t row_count(const uint8_t* bytes, uint32_t table) {
  return load<uint32_t>(bytes + row_counts_start + table * sizeof(uint32_t));
}

bool refuse_tables(ImageError& error) {
  return refuse(error, ImageError::Kind::invalid, "the bytecode's tables do not add up to its size");
}

// Where an Image keeps the view of a table, from the start of the member or the base that has it.
#define RUSE_IN_TABLES(Row, name) offsetof(Tables<View>, name),
#define RUSE_IN_CODE(Row, name) offsetof(CodeTables<View>, name),
constexpr uint16_t view_offsets[] = {RUSE_VERSION_1_TABLES(RUSE_IN_TABLES) RUSE_CODE_TABLES(RUSE_IN_CODE)
                                         RUSE_VERSION_2_TABLES(RUSE_IN_TABLES)};
#undef RUSE_IN_CODE
#undef RUSE_IN_TABLES

const uint8_t* view_in(const Image& image, Table table) {
  const bool is_of_code = table >= Table::functions && table <= Table::code;
  const void* holder = &image.tables;
  if (is_of_code) holder = static_cast<const CodeTables<View>*>(&image);
  return static_cast<const uint8_t*>(holder) + view_offsets[static_cast<uint32_t>(table)];
}

}  // namespace

View<uint8_t> Image::rows_of(Table table) const { return load<View<uint8_t>>(view_in(*this, table)); }

void Image::set_rows(Table table, View<uint8_t> rows) { store(const_cast<uint8_t*>(view_in(*this, table)), rows); }

bool measure_image(const uint8_t* bytes, size_t size, uint32_t& memory_size, ImageError& error) {
  using Kind = ImageError::Kind;
  ImageHeader header{.magic = 0};
  if (size != 0) std::memcpy(static_cast<void*>(&header), bytes, size < sizeof header ? size : sizeof header);
  if (header.magic != image_magic) return refuse(error, Kind::not_an_image, "this is not Ruse bytecode");
  if (size >= offsetof(ImageHeader, checksum) && (header.version == 0 || header.version > image_version)) {
    return refuse(error, Kind::other_version,
                  "the bytecode is of format version %llu, but this runtime reads up to %llu", header.version,
                  image_version);
  }
  if (size < header_size(header.version))
    return refuse(error, Kind::damaged, "the bytecode is truncated, within its header");
  if (size < header.size) {
    return refuse(error, Kind::damaged, "the bytecode is truncated: it has %llu of its %llu bytes", size, header.size);
  }
  if (size > header.size) {
    return refuse(error, Kind::damaged, "the bytecode is corrupt: it has %llu bytes, not %llu", size, header.size);
  }
  if (checksum(bytes + checksum_start, size - checksum_start) != header.checksum) {
    return refuse(error, Kind::damaged, "the bytecode is corrupt: its checksum does not match");
  }
  uint64_t needed = 0;
  for (uint32_t table = 0; table < tables_in(header.version); ++table)
    needed += aligned(uint64_t{row_count(bytes, table)} * row_sizes[table]);
  // So a small file cannot ask for much memory.
  if (needed > uint64_t{size} * most_unpacked_per_byte) return refuse_tables(error);
  if (size > max_image_size || needed > max_image_size)
    return refuse(error, Kind::invalid, "the bytecode is over %llu bytes", max_image_size);
  memory_size = static_cast<uint32_t>(needed);
  return true;
}

bool open_image(const uint8_t* bytes, uint8_t* memory, const WorkingAllocator& allocator, Image& image,
                ImageError& error) {
  const auto header = load<ImageHeader>(bytes);
  image.tables.program = load<ProgramInfo>(bytes + sizeof header);
  image.checksum = header.checksum;
  image.version = header.version;
  image.working_size = header.working_size;

  const uint8_t *next = bytes + header_size(header.version), *const end = bytes + header.size;
  uint32_t used = 0;
  for (uint32_t number = 0; number < tables_in(header.version); ++number) {
    const auto table = static_cast<Table>(number);
    const uint32_t size = row_count(bytes, number) * row_size(table);
    // Version 1 held each table as it lies in memory, at a multiple of 8.
    if (header.version == 1) next = bytes + minimum<uint64_t>(aligned(next - bytes), header.size);
    next = unpack_table(header.version == 1 ? Table::text : table, next, end, memory + used, size);
    if (next == nullptr) return refuse_tables(error);
    image.set_rows(table, {memory + used, row_count(bytes, number)});
    used += static_cast<uint32_t>(aligned(size));
  }
  return next == end ? verify(image, used, allocator, error) : refuse_tables(error);
}

size_t room_to_write(const Image& image) {
  uint64_t size = 0;
  for (uint32_t table = 0; table < table_count; ++table)
    size += aligned(uint64_t{image.rows_of(static_cast<Table>(table)).size()} * row_sizes[table]);
  return size <= max_image_size ? image_header_size + room_to_pack(static_cast<size_t>(size)) : 0;
}

size_t write_image(const Image& image, uint8_t* bytes) {
  uint8_t* end = bytes + image_header_size;
  for (uint32_t table = 0; table < table_count; ++table) {
    const View<uint8_t> rows = image.rows_of(static_cast<Table>(table));
    end = pack_table(static_cast<Table>(table), rows.data(), rows.size() * row_sizes[table], end);
  }
  write_header(image, bytes, end - bytes);
  return end - bytes;
}

void write_header(const Image& image, uint8_t* bytes, size_t size) {
  store(bytes, ImageHeader{.size = static_cast<uint32_t>(size), .working_size = image.working_size});
  store(bytes + sizeof(ImageHeader), image.tables.program);
  for (uint32_t table = 0; table < table_count; ++table)
    store(bytes + row_counts_start + table * sizeof(uint32_t), image.rows_of(static_cast<Table>(table)).size());
  store(bytes + offsetof(ImageHeader, checksum), checksum(bytes + checksum_start, size - checksum_start));
}

uint32_t find_code_position(const Image& image, uint32_t offset) {
  uint32_t low = 0;
  for (uint32_t high = image.code_positions.size(); high - low > 1;) {
    const uint32_t middle = low + (high - low) / 2;
    (image.code_positions[middle].offset <= offset ? low : high) = middle;
  }
  return low;
}

}  // namespace ruse::vm
