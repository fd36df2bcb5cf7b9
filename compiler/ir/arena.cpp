#include "compiler/ir/arena.h"

#include <bit>
#include <new>

#include "compiler/platform/process.h"

namespace ruse::ir {
namespace {

constexpr size_t first_chunk_size = 32 << 10;
constexpr size_t huge_page_size = 2 << 20;

std::align_val_t chunk_alignment(size_t size) {
  return std::align_val_t{size >= huge_page_size ? huge_page_size : alignof(std::max_align_t)};
}

}  // namespace

Arena& Arena::operator=(Arena&& other) noexcept {
  chunks_ = std::exchange(other.chunks_, {});
  bottom_ = std::exchange(other.bottom_, nullptr);
  top_ = std::exchange(other.top_, nullptr);
  return *this;
}

void Arena::Free::operator()(std::byte* bytes) const { ::operator delete(bytes, chunk_alignment(size)); }

void Arena::add_chunk(size_t least) {
  const size_t usual =
      chunks_.empty() ? first_chunk_size : std::min(chunks_.back().get_deleter().size * 4, 4 * huge_page_size);
  const size_t size = std::max(usual, std::bit_ceil(least));
  std::unique_ptr<std::byte, Free> chunk(static_cast<std::byte*>(::operator new(size, chunk_alignment(size))), {size});
  // Faulting in small pages takes longer than writing the code that fills them.
  if (size >= huge_page_size) platform::prefer_huge_pages(chunk.get(), size);
  bottom_ = chunks_.emplace_back(std::move(chunk)).get();
  top_ = bottom_ + size;
}

void Arena::adopt(Arena other) {
  // The chunk that is in use stays the last.
  const auto place = chunks_.empty() ? chunks_.end() : chunks_.end() - 1;
  chunks_.insert(place, std::make_move_iterator(other.chunks_.begin()), std::make_move_iterator(other.chunks_.end()));
}

void Arena::clear() {
  if (chunks_.empty()) return;
  chunks_.erase(chunks_.begin(), chunks_.end() - 1);
  bottom_ = chunks_.back().get();
  top_ = bottom_ + chunks_.back().get_deleter().size;
}

}  // namespace ruse::ir
