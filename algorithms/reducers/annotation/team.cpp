#include "algorithms/reducers/annotation/team.hpp"

#include <exception>
#include <utility>
#include <vector>

#include "algorithms/base/interrupt.hpp"
#include "algorithms/base/parallel.hpp"

namespace lowstar::annotation {
namespace {

/// No thread waits for its turn: whoever finds the next slot ready commits it. A thread sleeps only
/// when all slots are taken, and holds no task then, so one that the system pauses costs little.
class Pipeline {
 public:
  Pipeline(std::int64_t count, int slots) : count_(count), slots_(slots), is_ready_(slots) {}

  void work(int worker, const std::function<void(std::int64_t, int, int)>& prepare,
            const std::function<bool(int)>& commit) {
    std::unique_lock lock(mutex_);
    while (true) {
      has_room_.wait(lock, [this] { return started_ >= count_ || started_ < committed_ + slots_; });
      if (started_ >= count_) break;
      const std::int64_t task = started_++;
      lock.unlock();
      throw_if_interrupted();
      prepare(task, worker, slot_of(task));
      lock.lock();
      is_ready_[slot_of(task)] = true;
      while (committed_ < count_ && is_ready_[slot_of(committed_)]) {
        const int slot = slot_of(committed_);
        is_ready_[slot] = false;  // which also keeps the others from committing
        lock.unlock();
        const bool goes_on = commit(slot);
        lock.lock();
        ++committed_;
        if (!goes_on) count_ = 0;
        if (started_ <= committed_ + slots_ / 2) has_room_.notify_all();
      }
    }
    has_room_.notify_all();
  }

  void cancel() {
    const std::scoped_lock lock(mutex_);
    count_ = 0;
    has_room_.notify_all();
  }

 private:
  [[nodiscard]] int slot_of(std::int64_t task) const { return static_cast<int>(task % slots_); }

  std::int64_t count_;
  int slots_;
  std::vector<bool> is_ready_;
  std::int64_t started_ = 0;
  std::int64_t committed_ = 0;
  std::mutex mutex_;
  std::condition_variable has_room_;
};

}  // namespace

struct Team::Step {
  std::int64_t count;
  const std::function<void(std::int64_t, int)>& body;
  alignas(64) std::atomic<std::int64_t> next = 0;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure = {};

  void work(int worker) noexcept {
    try {
      for (std::int64_t task = next++; task < count; task = next++) {
        throw_if_interrupted();
        body(task, worker);
      }
    } catch (...) {
      next = count;
      if (!has_failed.exchange(true)) failure = std::current_exception();
    }
  }
};

void Team::gather(int threads, const std::function<void(Team&)>& lead) {
  Team team(threads);
  std::atomic<int> arrived = 0;
  parallel_tasks(threads, threads, [&](std::int64_t /*task*/, int /*thread*/) {
    if (const int worker = arrived++; worker > 0) return team.help(worker);
    try {
      lead(team);
    } catch (...) {
      team.post(nullptr);
      throw;
    }
    team.post(nullptr);
  });
}

/// Null dismisses the helpers.
void Team::post(Step* step) {
  const std::scoped_lock lock(mutex_);
  step_ = step;
  is_dismissed_ = step == nullptr;
  ++steps_posted_;
  changed_.notify_all();
}

/// Most waits are shorter than it takes to wake a thread.
template <class Condition>
std::unique_lock<std::mutex> Team::wait_until(const Condition& holds) {
  const auto deadline = Clock::now() + std::chrono::microseconds(200);
  std::unique_lock lock(mutex_, std::defer_lock);
  while (!(holds() && lock.try_lock()) && Clock::now() < deadline) {
  }
  if (!lock.owns_lock()) lock.lock();
  changed_.wait(lock, holds);
  return lock;
}

void Team::help(int worker) {
  for (std::int64_t seen = 0;;) {
    auto lock = wait_until([&] { return steps_posted_ != seen; });
    if (is_dismissed_) return;
    if (Step* job = std::exchange(job_, nullptr)) {
      is_job_running_ = true;
      lock.unlock();
      job->work(worker);
      lock.lock();
      is_job_running_ = false;
      changed_.notify_all();
    }
    seen = steps_posted_;
    Step* step = step_;
    if (step == nullptr) continue;
    ++helpers_at_work_;
    lock.unlock();
    step->work(worker);
    lock.lock();
    if (--helpers_at_work_ == 0) changed_.notify_all();
  }
}

void Team::share(std::int64_t count, const std::function<void(std::int64_t, int)>& body) {
  if (threads_ == 1 || count <= 1) {
    const auto start = Clock::now();
    parallel_tasks(1, count, body);
    shared_ += Clock::now() - start;
    return;
  }
  Step step{count, body};
  post(&step);
  step.work(0);
  const auto lock = wait_until([this] { return helpers_at_work_ == 0; });
  step_ = nullptr;
  if (step.failure) std::rethrow_exception(step.failure);
}

void Team::beside(const std::function<void()>& job, const std::function<void()>& steps) {
  const std::function<void(std::int64_t, int)> body = [&](auto /*task*/, int /*worker*/) { job(); };
  Step aside{1, body};
  {
    const std::scoped_lock lock(mutex_);
    job_ = &aside;
    ++steps_posted_;
    changed_.notify_all();
  }
  std::exception_ptr failure;
  try {
    steps();
    aside.work(0);  // if no helper has come
  } catch (...) {
    failure = std::current_exception();
  }
  const auto lock = wait_until([this] { return !is_job_running_; });
  job_ = nullptr;
  if (failure || aside.failure) std::rethrow_exception(failure ? failure : aside.failure);
}

void Team::in_order(std::int64_t count, const std::function<void(std::int64_t, int, int)>& prepare,
                    const std::function<bool(int)>& commit) {
  if (threads_ == 1 || count < 4) {
    for (std::int64_t task = 0; task < count; ++task) {
      share(1, [&](std::int64_t /*only*/, int worker) { prepare(task, worker, 0); });
      if (!commit(0)) return;
    }
    return;
  }
  Pipeline pipeline(count, slots());
  share(threads_, [&](std::int64_t /*task*/, int worker) {
    try {
      pipeline.work(worker, prepare, commit);
    } catch (...) {
      pipeline.cancel();
      throw;
    }
  });
}

double Team::serial_share() const {
  return 1 - std::chrono::duration<double>(shared_) / (Clock::now() - start_);
}

}  // namespace lowstar::annotation
