#include "algorithms/base/buffer.hpp"

#include <sys/mman.h>

#include <cstdint>

#include "algorithms/base/memory.hpp"

namespace lowstar {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::size_t whole_huge_pages(std::size_t bytes) {
  return (bytes + huge_page - 1) & ~(huge_page - 1);
}

}  // namespace

bool is_mapped_block([[maybe_unused]] std::size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
  return false;  // the sanitizer guards only what comes from the heap
#else
  return bytes >= huge_page / 2;
#endif
}

void* allocate_block(std::size_t bytes) {
  if (!is_mapped_block(bytes)) return ::operator new(bytes);
  if (MemoryLimit* limit = thread_memory_limit()) limit->require(bytes);

  const std::size_t size = whole_huge_pages(bytes);
  void* mapping =
      mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();

  const auto address = reinterpret_cast<std::uintptr_t>(mapping);
  const std::size_t slack = whole_huge_pages(address) - address;
  char* block = static_cast<char*>(mapping) + slack;
  if (slack > 0) munmap(mapping, slack);
  munmap(block + size, huge_page - slack);
#ifdef MADV_HUGEPAGE
  madvise(block, size, MADV_HUGEPAGE);
#endif
  return block;
}

void release_block(void* block, std::size_t bytes) noexcept {
  if (is_mapped_block(bytes)) {
    munmap(block, whole_huge_pages(bytes));
  } else {
    ::operator delete(block);
  }
}

}  // namespace lowstar
