#!/bin/sh
# A swarm in shards under Slurm. Each task of the array is one shard, and the arguments are those of `botctl swarm`:
#   sbatch swarm.sbatch -n 4000 --duration 3600 --server ace:9000 --account load --dats /dats load-test.lua
#   botctl merge results-JOB
# Submit it from a folder that all nodes share. The accounts' password is read from ~/.swarm-password.
#SBATCH --job-name=swarm
#SBATCH --array=0-3
#SBATCH --cpus-per-task=1
#SBATCH --output=swarm-%A-%a.log
#SBATCH --no-requeue
set -eu

ACDREAM_TEST_PASS=$(cat "$HOME/.swarm-password")
export ACDREAM_TEST_PASS

shard=$SLURM_ARRAY_TASK_ID
results=results-$SLURM_ARRAY_JOB_ID
metrics=$SLURMD_NODENAME:$((9464 + shard))
mkdir -p "$results" targets

# This tells Prometheus where the shard is. See prometheus.yml.
printf '[{"targets": ["%s"], "labels": {"shard": "%s"}}]\n' "$metrics" "$shard" > "targets/shard-$shard.json"

exec botctl swarm --json --shard "$shard/$SLURM_ARRAY_TASK_COUNT" --result "$results/shard-$shard.json" \
  --metrics "$metrics" "$@"
