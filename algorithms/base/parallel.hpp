#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "algorithms/base/buffer.hpp"

namespace lowstar {

/// The most threads that a run may ask for.
inline constexpr int max_threads = 1024;

/// Throws InputError unless `asked` is from `least` to `max_threads`. 0 stands for the default.
void check_threads(int asked, int least = 0);

/// The threads that this process may use.
int available_threads();

/// `asked`, or all that the process may use if that is 0.
inline int resolve_threads(int asked) { return asked > 0 ? asked : available_threads(); }

/// Calls `body(task, worker)` for each task in [0, count), with `worker` in [0, threads). Tasks
/// start in ascending order, so one may wait for an earlier one but never for a later one. The
/// first exception cancels the tasks that have not started and is rethrown.
void parallel_tasks(int threads, std::int64_t count,
                    const std::function<void(std::int64_t task, int worker)>& body);

/// Calls `body(begin, end, worker)` on consecutive blocks of [0, count).
template <class Index, class Body>
void parallel_blocks(int threads, Index count, std::int64_t block_size, Body body) {
  const auto total = static_cast<std::int64_t>(count);
  parallel_tasks(threads, (total + block_size - 1) / block_size,
                 [&](std::int64_t block, int worker) {
                   const std::int64_t begin = block * block_size;
                   body(static_cast<Index>(begin),
                        static_cast<Index>(std::min(begin + block_size, total)), worker);
                 });
}

/// Calls `body(i)` for each i in [0, count); for bodies of a few instructions.
template <class Index, class Body>
void parallel_for(int threads, Index count, Body body) {
  parallel_blocks(threads, count, 1 << 15, [&](Index begin, Index end, int /*worker*/) {
    for (Index i = begin; i < end; ++i) body(i);
  });
}

template <class T>
Buffer<T> filled_buffer(int threads, std::int64_t count, T value) {
  // A huge page a block, so that no two threads fault on the same one.
  constexpr std::int64_t block_size = (std::int64_t{2} << 20) / sizeof(T);
  Buffer<T> buffer(static_cast<std::size_t>(count));
  parallel_blocks(threads, count, block_size, [&](std::int64_t begin, std::int64_t end, int) {
    std::fill(buffer.data() + begin, buffer.data() + end, value);
  });
  return buffer;
}

}  // namespace lowstar
