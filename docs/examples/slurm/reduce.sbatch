#!/bin/bash
# One matrix over several nodes. The arguments are those of `lowstar reduce`:
#   sbatch reduce.sbatch volume.npy --pixels vertices --pairs pairs.txt
#SBATCH --job-name=lowstar-reduce
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=16
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=01:00:00
set -euo pipefail

# `srun --mpi=list` shows what a cluster offers; mpirun works too.
srun --mpi=pmix --kill-on-bad-exit lowstar reduce "$@" --algorithm distributed --json
