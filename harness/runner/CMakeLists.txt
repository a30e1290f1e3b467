find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

# The supervisor's side.
lowstar_library(runner
  SOURCES array_file.cpp case_runner.cpp dry_run.cpp experiment.cpp job.cpp manifest.cpp
    matrix_cache.cpp plan.cpp proc.cpp process.cpp
  PUBLIC lowstar_records
  PRIVATE lowstar_files lowstar_gpu lowstar_peers fmt::fmt)

lowstar_library(worker
  SOURCES worker/case_task.cpp worker/curve_meter.cpp worker/preparation_tasks.cpp
    worker/sampling.cpp worker/worker.cpp
  PRIVATE lowstar_runner lowstar_distributed lowstar_plugins lowstar_verify benchmark::benchmark
    Threads::Threads)

lowstar_json_bookkeeping(lowstar_runner lowstar_worker)
# Only these touch matrix-sized arrays.
set_source_files_properties(array_file.cpp worker/curve_meter.cpp PROPERTIES COMPILE_OPTIONS -O2)
