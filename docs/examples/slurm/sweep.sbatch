#!/bin/bash
# An experiment as a job array, one shard a node:
#   sbatch sweep.sbatch CONFIG.json DIR
# Submit it again to resume. When all shards have ended:
#   lowstar report DIR/shard-* --out DIR/all
#SBATCH --job-name=lowstar-sweep
#SBATCH --array=1-8
#SBATCH --nodes=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=04:00:00
set -euo pipefail

config=${1:?give the config}
out=${2:?give the folder for the results}
# To submit only some shards again, as with --array=3, set SHARDS to their number in all.
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}

lowstar run "$config" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
  --out "$out/shard-$SLURM_ARRAY_TASK_ID" --cache "$out/cache" --no-report
