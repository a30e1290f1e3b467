#include "algorithms/base/parallel.hpp"

#include <omp.h>
#include <pthread.h>

#include <atomic>
#include <cmath>
#include <exception>
#include <utility>

#include "algorithms/base/errors.hpp"
#include "algorithms/base/interrupt.hpp"
#include "algorithms/base/memory.hpp"
#include "algorithms/base/resources.hpp"

namespace lowstar {
namespace {

using TaskBody = std::function<void(std::int64_t, int)>;

class TaskQueue {
 public:
  TaskQueue(std::int64_t count, const TaskBody& body) : count_(count), body_(body) {
    handover_.store(0, std::memory_order_release);
  }

  void work(int worker) noexcept {
    handover_.load(std::memory_order_acquire);
    const InterruptScope scope(interrupt_);
    MemoryLimit* const outer_limit = std::exchange(thread_memory_limit(), memory_limit_);
    try {
      for (std::int64_t task = next_++; task < count_; task = next_++) {
        throw_if_interrupted();
        body_(task, worker);
      }
    } catch (...) {
      next_ = count_;
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
    thread_memory_limit() = outer_limit;
  }

  void leave() noexcept { handover_.fetch_add(1, std::memory_order_release); }

  void finish() const {
    handover_.load(std::memory_order_acquire);
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::int64_t count_;
  const TaskBody& body_;
  const std::atomic<bool>* interrupt_ = InterruptScope::current();
  MemoryLimit* memory_limit_ = thread_memory_limit();
  std::atomic<std::int64_t> next_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  // Restates OpenMP's fork and join, which ThreadSanitizer cannot see inside libgomp.
  std::atomic<int> handover_;
};

__attribute__((no_sanitize("thread"))) void work_as_team(int threads, TaskQueue* queue) {
#pragma omp parallel num_threads(threads)
  {
    queue->work(omp_get_thread_num());
    queue->leave();
  }
}

// A forked child, as in Python's multiprocessing, would wait for ever on its parent's idle threads.
void release_threads_before_forks() {
  [[maybe_unused]] static const int registered =
      pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);
}

}  // namespace

void check_threads(int asked, int least) {
  if (asked < least || asked > max_threads) {
    throw InputError("threads must be from 1 to ", max_threads, ", not ", asked);
  }
}

int available_threads() {
  static const double quota = std::min<double>(std::ceil(group_limits().processors), max_threads);
  return std::min(omp_get_max_threads(), static_cast<int>(quota));
}

void parallel_tasks(int threads, std::int64_t count, const TaskBody& body) {
  if (threads <= 1 || count <= 1) {
    for (std::int64_t task = 0; task < count; ++task) {
      throw_if_interrupted();
      body(task, 0);
    }
    return;
  }
  release_threads_before_forks();
  TaskQueue queue(count, body);
  // Always the whole team: libgomp ends the threads that a smaller one leaves out.
  work_as_team(threads, &queue);
  queue.finish();
}

}  // namespace lowstar
