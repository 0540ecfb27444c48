#!/usr/bin/env bash
# Serves SmolLM2-Instruct on a loopback port, fetching and converting it on first use.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: scripts/local-model.sh [135m|1.7b] [--port PORT] [--prepare | --check]

  --port PORT  Serve on 127.0.0.1:PORT (8080).
  --prepare    Fetch and convert what is missing, then exit.
  --check      Exit with 0 if the model is ready to serve, and with 1 if not.
TEXT
}

fail() {
  echo "local-model: $*" >&2
  exit 2
}

size=135m port=8080 mode=serve
while (($#)); do
  case $1 in
    135m | 1.7b) size=$1 ;;
    --prepare | --check) mode=${1#--} ;;
    --port)
      [[ ${2-} =~ ^[0-9]+$ ]] || fail "--port needs a number."
      port=$2
      shift
      ;;
    -h | --help) usage && exit ;;
    *) fail "unknown argument '$1'."$'\n'"$(usage)" ;;
  esac
  shift
done

case $size in
  135m) name=SmolLM2-135M-Instruct quantization=Q8_0 ;;
  1.7b) name=SmolLM2-1.7B-Instruct quantization=Q4_0 ;;
esac

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/deskline
model=$cache/llm/$name-$quantization.gguf
PATH=$PATH:$cache/llama.cpp/bin

has() { command -v "$1" >/dev/null; }

install_server() {
  has micromamba || fail "needs llama-server or micromamba on PATH, and found neither.
Install llama.cpp (https://github.com/ggml-org/llama.cpp), or micromamba (https://mamba.readthedocs.io) to have it fetched."
  echo "Installing llama.cpp from conda-forge into $cache/llama.cpp" >&2
  micromamba create --yes --quiet --prefix "$cache/llama.cpp" --channel conda-forge 'llama.cpp=*=cpu*' >&2
}

convert_model() {
  local tsx=$root/node_modules/.bin/tsx file url
  has curl || fail "needs curl on PATH."
  has llama-quantize || fail "needs llama-quantize, which comes with llama.cpp, on PATH."
  [[ -x $tsx ]] || fail "run 'npm ci' in $root first."
  mkdir -p "$cache/llm"
  # The model appears under its own name only when it is whole.
  work=$(mktemp -d "$cache/llm/partial.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  echo "Fetching $name" >&2
  for file in config.json tokenizer.json tokenizer_config.json model.safetensors; do
    url=${HF_ENDPOINT:-https://huggingface.co}/HuggingFaceTB/$name/resolve/main/$file
    curl --fail --silent --show-error --location --retry 3 --output "$work/$file" "$url" || fail "could not fetch $url"
  done
  echo "Converting it to $model" >&2
  "$tsx" "$root/scripts/to-gguf.ts" "$work" "$work/bf16.gguf"
  llama-quantize "$work/bf16.gguf" "$work/model.gguf" "$quantization" >"$work/log" 2>&1 ||
    fail "llama-quantize failed:"$'\n'"$(tail -n 5 "$work/log")"
  mv "$work/model.gguf" "$model"
  rm -rf "$work"
}

if [[ $mode == check ]]; then
  has llama-server && [[ -f $model ]] && exit 0
  exit 1
fi
has llama-server || install_server
[[ -f $model ]] || convert_model
[[ $mode == serve ]] || exit 0

echo "OPENAI_BASE_URL=http://127.0.0.1:$port/v1 DESKLINE_MODEL=$name" >&2
exec llama-server --model "$model" --alias "$name" --host 127.0.0.1 --port "$port" \
  --jinja --ctx-size 8192 --parallel 1 --seed 1
