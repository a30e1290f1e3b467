#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace lowstar {

/// Large blocks are mapped on huge pages: on a fresh array, small page faults cost more than a
/// fast reducer's whole pass over it.
void* allocate_block(std::size_t bytes);
void release_block(void* block, std::size_t bytes) noexcept;
/// Whether a block of this size is mapped, and so starts out as zeros.
bool is_mapped_block(std::size_t bytes);

template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) noexcept {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_block(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) noexcept { release_block(block, count * sizeof(T)); }

  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }

  bool operator==(const BufferAllocator&) const = default;
};

/// A vector for matrix-sized arrays. `Buffer<int>(n)` and `resize(n)` leave the new elements
/// uninitialised, so that the threads that fill them are the first to touch them.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

}  // namespace lowstar
