#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace lowstar::python {

/// Work on a thread of its own, so that the calling one can release the GIL and still see Ctrl-C.
/// The body must not touch Python objects.
class Task {
 public:
  explicit Task(std::function<void(Task&)> body);
  /// Interrupts the body, and waits for it.
  ~Task();
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;

  /// Lets the body run until it pauses (true) or ends (false). Rethrows what the body or a signal
  /// handler raised. Call it with the GIL.
  bool resume();

  /// For the body: waits until the next `resume`.
  void pause();

 private:
  enum class State { paused, running, ended };

  void work();
  /// Waits a moment without the GIL.
  bool is_still_running();
  void cancel();

  std::function<void(Task&)> body_;
  std::mutex mutex_;
  std::condition_variable changed_;
  State state_ = State::paused;
  bool is_awaited_ = false;  // guarded by the GIL
  std::atomic<bool> cancelled_ = false;
  std::exception_ptr failure_;
  std::thread thread_;
};

/// The result of `compute`, run as a Task.
template <class Compute>
auto interruptibly(Compute compute) {
  std::optional<decltype(compute())> result;
  Task([&](Task&) { result.emplace(compute()); }).resume();
  return std::move(*result);
}

}  // namespace lowstar::python
