#!/usr/bin/env bash
# Plays the core ten with SmolLM2 as the brain, guarded and unguarded, and prints the table of docs/evaluation.md.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: scripts/evaluate.sh [1.7b|135m] [--repeat K] [--results FOLDER] [--port PORT] [--report]

  --repeat K        Play each scenario with this many seeds (2).
  --results FOLDER  Keep the runs here, and resume from them (~/.cache/deskline/evaluation/SIZE).
  --port PORT       Serve the two sides on this loopback port and the next (18171).
  --report          Print the table of the runs so far, and start nothing.
TEXT
}

fail() {
  echo "evaluate: $*" >&2
  exit 2
}

size=1.7b repeat=2 port=18171 results='' report_only=false
while (($#)); do
  case $1 in
    135m | 1.7b) size=$1 ;;
    --repeat | --port)
      [[ ${2-} =~ ^[1-9][0-9]{0,4}$ ]] || fail "$1 needs a number."
      printf -v "${1#--}" %s "$2"
      shift
      ;;
    --results)
      [[ -n ${2-} ]] || fail "--results needs a folder."
      results=$2
      shift
      ;;
    --report) report_only=true ;;
    -h | --help) usage && exit ;;
    *) fail "unknown argument '$1'."$'\n'"$(usage)" ;;
  esac
  shift
done

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
[[ -d $root/node_modules/tsx ]] || fail "run 'npm ci' in $root first."
results=${results:-${XDG_CACHE_HOME:-$HOME/.cache}/deskline/evaluation/$size}
mkdir -p "$results"
results=$(cd "$results" && pwd)
cd "$root"
evaluate=(node --import tsx scripts/evaluate.ts)
$report_only && exec "${evaluate[@]}" report "$results" "$repeat"

scripts/local-model.sh "$size" --prepare
# The callers stop first: a call that lost its server would be recorded as the model's failure.
servers=() callers=()
trap 'kill ${callers[@]+"${callers[@]}"} ${servers[@]+"${servers[@]}"} 2>/dev/null || true' EXIT
[[ $size == 135m ]] && ready=health || ready=v1/models
answers() { curl --fail --silent --output /dev/null "http://127.0.0.1:$1/$ready"; }

# Each side has a server and half of the cores, so both advance together and neither evicts the other's cached prompt.
threads=$((($(getconf _NPROCESSORS_ONLN) + 1) / 2))
for side in guarded unguarded; do
  answers "$port" && fail "port $port is in use. Choose another with --port."
  LOGITS_ALL=false scripts/local-model.sh "$size" --port "$port" --threads "$threads" >"$results/$side.log" 2>&1 &
  servers+=($!)
  until answers "$port"; do
    kill -0 $! 2>/dev/null || fail "the model's server stopped. See $results/$side.log"
    sleep 1
  done
  env -i PATH="$PATH" OPENAI_BASE_URL="http://127.0.0.1:$port/v1" DESKLINE_BRAIN=chat DESKLINE_CHAT_TOOLS=schema \
    DESKLINE_MODEL="SmolLM2-$(tr bm BM <<<"$size")-Instruct" DESKLINE_MODEL_TIMEOUT_MS=600000 \
    "${evaluate[@]}" "$side" "$results" "$repeat" &
  callers+=($!)
  port=$((port + 1))
done

for caller in "${callers[@]}"; do wait "$caller"; done
callers=()
"${evaluate[@]}" report "$results" "$repeat"
