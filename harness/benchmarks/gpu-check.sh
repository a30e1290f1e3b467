#!/usr/bin/env bash
# gpu-check.sh [STAGE...]  builds, then runs those or all of: tests conform sanitizer benchmarks
# gpu-check.sh pack        builds, and packs all that the stages need into build-gpu-pack/; unpack
#                          its archive on a machine with a GPU, and run the gpu-check.sh inside
# Logs and timings go to $LOWSTAR_OUT, or else to results/gpu-check. $LOWSTAR_BUILD may name a
# configured build folder, and $LOWSTAR_DATA holds the files of the suite.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(realpath "$here/../..")
build=${LOWSTAR_BUILD:-$root/build}
out=${LOWSTAR_OUT:-results/gpu-check}
stages=(tests conform sanitizer benchmarks)
programs=(lowstar lowstar-micro tests/gpu/test_gpu tests/rounds/test_rounds)

build_programs() {
  [[ -n ${LOWSTAR_BUILD:-} ]] ||
    cmake -S "$root" --preset release -DLOWSTAR_TESTS=ON --log-level=WARNING
  cmake --build "$build" --parallel "$(nproc)" \
    --target lowstar_program lowstar_micro test_gpu test_rounds
}

pack() {
  local to=$root/build-gpu-pack/lowstar-gpu program
  rm -rf "$to"
  for program in "${programs[@]}"; do
    install -D --strip "$build/$program" "$to/bin/$program"
  done
  # The C library and the driver must be those of the machine that runs it.
  ldd "${programs[@]/#/$build/}" | awk '$2 == "=>" { print $3 }' | sort -u |
    grep -Ev '/lib(c|m|dl|rt|pthread|resolv|cuda)\.so' | xargs install -D -m 644 -t "$to/lib"
  mkdir "$to/data"
  if [[ -n ${LOWSTAR_DATA:-} ]]; then
    cp -RL --no-preserve=mode "$LOWSTAR_DATA"/. "$to/data"
  fi
  cp "$here/gpu-check.sh" "$to"
  tar -czf "$to.tar.gz" -C "$to/.." lowstar-gpu
  du -h "$to.tar.gz"
}

# A kernel that hangs must not take the other results with it.
limited() { timeout --verbose --kill-after=10 300 "$@"; }

stage_tests() {
  limited "$build/tests/gpu/test_gpu" --gtest_filter='OnDevice.*' &&
    limited "$build/tests/rounds/test_rounds" --gtest_filter='*_on_gpu'
}

stage_conform() {
  local algorithm
  for algorithm in leftmost-gpu pms-gpu morse-gpu; do
    limited "$build/lowstar" conform $algorithm || return
  done
}

# No racecheck: it watches only shared memory, and the reducers' own kernels have none.
stage_sanitizer() {
  local tool PATH=$PATH:/usr/local/cuda/bin
  for tool in memcheck synccheck initcheck; do
    limited compute-sanitizer --tool $tool --error-exitcode 1 "$build/tests/gpu/test_gpu" \
      --gtest_filter='OnDevice.AStopped*:OnDevice.Dense*:OnDevice.Large*' || return
  done
}

stage_benchmarks() {
  limited "$build/lowstar-micro" --benchmark_filter='gpu|copy|annotation' \
    --benchmark_out="$out/benchmarks.json"
}

for stage; do
  if [[ " ${stages[*]} " != *" $stage "* && $* != pack ]]; then
    sed -n '2,6s/^# //p' "$0" >&2
    exit 2
  fi
done
if [[ -x $here/bin/lowstar && $* != pack ]]; then
  build=$here/bin
  export LD_LIBRARY_PATH=$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} LOWSTAR_DATA=$here/data
else
  build_programs >&2
fi
if [[ $* == pack ]]; then
  pack
  exit
fi

# Without a GPU every test would skip, and seem to pass. This says why, with exit status 3.
"$build/lowstar" reduce --generator sphere --points 10 --algorithm leftmost-gpu >/dev/null ||
  (($? != 3)) || exit 3

(($# == 0)) || stages=("$@")
mkdir -p "$out"
verdicts=()
for stage in "${stages[@]}"; do
  echo "== $stage"
  if "stage_$stage" 2>&1 | tee "$out/$stage.log"; then verdict=passed; else verdict=FAILED; fi
  verdicts+=("$stage $verdict")
done
printf '== %s\n' "${verdicts[@]}" | tee "$out/summary.txt"
[[ ${verdicts[*]} != *FAILED* ]]
