#include "vm/format/image.h"

#include <cstdio>
#include <cstring>

#include "vm/format/checksum.h"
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

bool read_header(const uint8_t* bytes, size_t size, ImageHeader& header, ImageError& error) {
  using Kind = ImageError::Kind;
  header.magic = 0;
  if (size != 0) std::memcpy(static_cast<void*>(&header), bytes, size < sizeof header ? size : sizeof header);
  if (header.magic != image_magic) return refuse(error, Kind::not_an_image, "this is not Ruse bytecode");
  if (size >= offsetof(ImageHeader, checksum) && (header.version == 0 || header.version > image_version)) {
    return refuse(error, Kind::other_version,
                  "the bytecode is of format version %llu, but this runtime reads up to %llu", header.version,
                  image_version);
  }
  if (size < sizeof header) return refuse(error, Kind::damaged, "the bytecode is truncated, within its header");
  if (size < header.size) {
    return refuse(error, Kind::damaged, "the bytecode is truncated: it has %llu of its %llu bytes", size, header.size);
  }
  if (size > header.size) {
    return refuse(error, Kind::damaged, "the bytecode is corrupt: it has %llu bytes, not %llu", size, header.size);
  }
  if (checksum(bytes + checksum_start, size - checksum_start) != header.checksum) {
    return refuse(error, Kind::damaged, "the bytecode is corrupt: its checksum does not match");
  }
  if (size > max_image_size) return refuse(error, Kind::invalid, "the bytecode is over %llu bytes", max_image_size);
  return true;
}

bool find_tables(const uint8_t* bytes, const ImageHeader& header, Image& image) {
  uint64_t end = sizeof header;
  ImageHeaderExtension extension;
  if (header.version >= 2) {
    end += sizeof extension;
    if (end > header.size) return false;
    std::memcpy(static_cast<void*>(&extension), bytes + sizeof header, sizeof extension);
  }
  const auto place = [&]<class Row>(View<Row>& view, uint32_t count) {
    const uint64_t start = (end + image_alignment - 1) / image_alignment * image_alignment;
    end = start + uint64_t{count} * sizeof(Row);
    if (end <= header.size) view = {reinterpret_cast<const Row*>(bytes + start), count};
  };
#define RUSE_PLACE(Row, name) place(image.tables.name, header.name);
  RUSE_VERSION_1_TABLES(RUSE_PLACE)
#undef RUSE_PLACE
#define RUSE_PLACE(Row, name) place(image.name, header.name);
  RUSE_CODE_TABLES(RUSE_PLACE)
#undef RUSE_PLACE
  if (header.version < 2) return end == header.size;
#define RUSE_PLACE(Row, name) place(image.tables.name, extension.name);
  RUSE_VERSION_2_TABLES(RUSE_PLACE)
#undef RUSE_PLACE
  return end == header.size;
}

}  // namespace

bool open_image(const uint8_t* bytes, size_t size, const WorkingAllocator& allocator, Image& image, ImageError& error) {
  ImageHeader header;
  if (!read_header(bytes, size, header, error)) return false;
  if (reinterpret_cast<uintptr_t>(bytes) % image_alignment != 0) {
    return refuse(error, ImageError::Kind::invalid, "the bytecode is not aligned to %llu bytes", image_alignment);
  }
  Image opened;
  opened.tables.program = header.program;
  opened.checksum = header.checksum;
  opened.version = header.version;
  opened.working_size = header.working_size;
  if (!find_tables(bytes, header, opened)) {
    return refuse(error, ImageError::Kind::invalid, "the bytecode's tables do not add up to its size");
  }
  if (!verify(opened, header.size, allocator, error)) return false;
  image = opened;
  return true;
}

uint32_t position_of_code(const Image& image, uint32_t offset) {
  uint32_t low = 0;
  for (uint32_t high = image.code_positions.size(); high - low > 1;) {
    const uint32_t middle = low + (high - low) / 2;
    (image.code_positions[middle].offset <= offset ? low : high) = middle;
  }
  return image.code_positions[low].position;
}

}  // namespace ruse::vm
