#!/usr/bin/env bash
# Serves SmolLM2-Instruct on a loopback port, fetching and converting it on first use.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: scripts/local-model.sh [135m|1.7b] [--port PORT] [--threads N] [--prepare | --check]

  --port PORT  Serve on 127.0.0.1:PORT (8080).
  --threads N  Use this many cores (all of them).
  --prepare    Fetch and convert what is missing, then exit.
  --check      Exit with 0 if the model is ready to serve, and with 1 if not.
TEXT
}

fail() {
  echo "local-model: $*" >&2
  exit 2
}

size=135m port=8080 mode=serve threads=${LLAMA_ARG_THREADS-}
while (($#)); do
  case $1 in
    135m | 1.7b) size=$1 ;;
    --prepare | --check) mode=${1#--} ;;
    --port)
      [[ ${2-} =~ ^[0-9]+$ ]] || fail "--port needs a number."
      port=$2
      shift
      ;;
    --threads)
      [[ ${2-} =~ ^[1-9][0-9]*$ ]] || fail "--threads needs a number."
      threads=$2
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
venv=$cache/llama-cpp-python
PATH=$PATH:$cache/llama.cpp/bin

has() { command -v "$1" >/dev/null; }

install_server() {
  has micromamba || fail "needs llama-server or micromamba on PATH, and found neither.
Install llama.cpp (https://github.com/ggml-org/llama.cpp), or micromamba (https://mamba.readthedocs.io) to have it fetched."
  echo "Installing llama.cpp from conda-forge into $cache/llama.cpp" >&2
  micromamba create --yes --quiet --prefix "$cache/llama.cpp" --channel conda-forge 'llama.cpp=*=cpu*' >&2
}

# conda-forge's llama-server uses no AVX2, and gives under 2 tokens a second on 1.7b. This one is compiled for the CPU.
build_fast_server() {
  has python3 && has c++ || fail "needs python3 and a C++ compiler on PATH, to build the server for 1.7b."
  echo "Building llama-cpp-python into $venv. This takes some minutes." >&2
  python3 -m venv --clear "$venv" >&2 || fail "could not make $venv. On Debian, install python3-venv."
  "$venv/bin/pip" install --quiet 'llama-cpp-python[server]==0.3.38' >&2 || fail "could not build llama-cpp-python."
  touch "$venv/built"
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

has_server() { if [[ $size == 1.7b ]]; then [[ -f $venv/built ]]; else has llama-server; fi; }

if [[ $mode == check ]]; then
  has_server && [[ -f $model ]] && exit 0
  exit 1
fi
if [[ ! -f $model || $size == 135m ]]; then has llama-server || install_server; fi
has_server || build_fast_server
[[ -f $model ]] || convert_model
[[ $mode == serve ]] || exit 0

threads=${threads:-$(getconf _NPROCESSORS_ONLN)}
settings="OPENAI_BASE_URL=http://127.0.0.1:$port/v1 DESKLINE_MODEL=$name"
if [[ $size == 135m ]]; then
  echo "$settings" >&2
  exec llama-server --model "$model" --alias "$name" --host 127.0.0.1 --port "$port" \
    --jinja --ctx-size 8192 --parallel 1 --seed 1 --threads "$threads"
fi
echo "$settings DESKLINE_CHAT_TOOLS=schema" >&2
# The server lets HOST and PORT override its options. Its prompt cache outlasts a change in the list of tools.
HOST=127.0.0.1 PORT=$port exec "$venv/bin/python" -m llama_cpp.server --model "$model" --model_alias "$name" \
  --n_ctx 4096 --seed 1 --n_threads "$threads" --n_threads_batch "$threads" --use_mlock false \
  --logits_all "${LOGITS_ALL:-true}" --cache true --cache_size $((1 << 30))
