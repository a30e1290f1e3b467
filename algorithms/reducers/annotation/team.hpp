#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <vector>

#include "algorithms/base/buffer.hpp"

namespace lowstar::annotation {

/// The threads of one reduction, which has many short steps. One thread leads and the others help
/// with each step if they can, so no step waits for a thread that the system has not let start.
/// A team of one also times the work that more could have shared.
class Team {
 public:
  /// Calls `lead`, which alone may use the team, on one of its threads.
  static void gather(int threads, const std::function<void(Team&)>& lead);

  [[nodiscard]] int size() const { return threads_; }

  /// As `parallel_tasks`.
  void share(std::int64_t count, const std::function<void(std::int64_t task, int worker)>& body);

  /// As `parallel_blocks`.
  template <class Body>
  void share_blocks(std::int64_t count, std::int64_t block_size, const Body& body) {
    share((count + block_size - 1) / block_size, [&](std::int64_t block, int worker) {
      body(block * block_size, std::min((block + 1) * block_size, count), worker);
    });
  }

  /// Gives one thread a `job` that cannot be split, and may not use the team. The others go on with
  /// `steps`, and it joins them when it is done. The job may also run only after them, so they
  /// must not wait for it.
  void beside(const std::function<void()>& job, const std::function<void()>& steps);

  /// A pipeline. Any thread prepares the next task into a slot below `slots()`, and one thread at a
  /// time commits the slots, in the tasks' order, until a commit returns false.
  void in_order(std::int64_t count,
                const std::function<void(std::int64_t task, int worker, int slot)>& prepare,
                const std::function<bool(int slot)>& commit);
  [[nodiscard]] int slots() const { return 2 * threads_ + 2; }

  /// Of a team of one: the share of its time so far that only one thread can work on.
  [[nodiscard]] double serial_share() const;

 private:
  using Clock = std::chrono::steady_clock;

  struct Step;

  explicit Team(int threads) : threads_(threads) {}

  void post(Step* step);
  void help(int worker);
  template <class Condition>
  std::unique_lock<std::mutex> wait_until(const Condition& holds);

  int threads_;
  std::mutex mutex_;  ///< for changes to the next six
  Step* step_ = nullptr;
  Step* job_ = nullptr;  ///< until a helper takes it
  std::atomic<bool> is_job_running_ = false;
  std::atomic<std::int64_t> steps_posted_ = 0;
  std::atomic<int> helpers_at_work_ = 0;
  bool is_dismissed_ = false;
  std::condition_variable changed_;
  Clock::time_point start_ = Clock::now();
  Clock::duration shared_{};
};

/// A buffer of zeros. All threads take the page faults, a huge page each.
template <class T>
Buffer<T> zeroed(Team& team, std::int64_t count) {
  Buffer<T> buffer(count);
  const bool is_zero = is_mapped_block(count * sizeof(T));
  team.share_blocks(count, (2 << 20) / sizeof(T), [&](auto begin, auto end, int /*worker*/) {
    std::fill_n(buffer.data() + begin, is_zero ? 1 : end - begin, T{});
  });
  return buffer;
}

/// A value for each worker of a team, or for each slot, on cache lines of its own.
template <class T>
class Apart {
 public:
  explicit Apart(int count, const T& value = {}) : values_(count, Padded{value}) {}

  T& operator[](int number) { return values_[number].value; }

 private:
  struct alignas(64) Padded {
    T value;
  };

  std::vector<Padded> values_;
};

}  // namespace lowstar::annotation
