#include <mpi.h>

#include "algorithms/distributed/transport.hpp"

// MPI's own errors keep their default, which ends the whole job with MPI's message.
namespace lowstar::transport {
namespace {

// A copy of the world, so that our messages never meet those of a host program.
MPI_Comm world = MPI_COMM_NULL;
bool started_here = false;

}  // namespace

std::optional<std::string> missing() { return std::nullopt; }

bool is_running() {
  int finalized = 0;
  MPI_Finalized(&finalized);
  return world != MPI_COMM_NULL && finalized == 0;
}

JobPlace start() {
  int initialized = 0;
  MPI_Initialized(&initialized);
  if (initialized == 0) {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    started_here = true;
  }
  MPI_Comm_dup(MPI_COMM_WORLD, &world);
  JobPlace place;
  MPI_Comm_rank(world, &place.rank);
  MPI_Comm_size(world, &place.ranks);
  return place;
}

void stop() {
  MPI_Comm_free(&world);
  if (started_here) MPI_Finalize();
}

std::vector<std::int64_t> swap_words(const std::vector<std::int64_t>& words) {
  std::vector<std::int64_t> received(words.size());
  MPI_Alltoall(words.data(), 1, MPI_INT64_T, received.data(), 1, MPI_INT64_T, world);
  return received;
}

struct Transfer::Requests {
  std::vector<MPI_Request> open;
};

Transfer::Transfer() : requests_(std::make_unique<Requests>()) {}
Transfer::~Transfer() { wait(); }

void Transfer::send(int to, std::span<const std::byte> bytes) {
  MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, to, 0, world,
            &requests_->open.emplace_back());
}

void Transfer::receive(int from, std::span<std::byte> bytes) {
  MPI_Irecv(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, from, 0, world,
            &requests_->open.emplace_back());
}

void Transfer::progress() {
  auto& open = requests_->open;
  if (open.empty()) return;
  int done = 0;
  MPI_Testall(static_cast<int>(open.size()), open.data(), &done, MPI_STATUSES_IGNORE);
  if (done != 0) open.clear();
}

void Transfer::wait() {
  auto& open = requests_->open;
  if (open.empty()) return;
  MPI_Waitall(static_cast<int>(open.size()), open.data(), MPI_STATUSES_IGNORE);
  open.clear();
}

}  // namespace lowstar::transport
