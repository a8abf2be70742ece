#!/usr/bin/env bash
# Installs the working tree by the README's lines into new environments outside the checkout, and uses it there.
# `wheel` and `git` are plain installs, which must need no torch, no network and no home folder to write to.
# `wheel` also runs the tests that need no torch, since it has today's versions and not the lock's.
# `train` adds that extra, and then trains, exports and predicts. PYTHON names the interpreter.
# TORCH_FROM names an environment whose torch `train` links in, which saves unpacking several GB.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
torch_from=${TORCH_FROM:+$(cd "$TORCH_FROM"/lib/python*/site-packages && pwd)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

git init --quiet source
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
  tar -C "$checkout" --null --ignore-failed-read -cf - -T - | tar -C source -xf -
git -C source add --all
git -C source -c core.compression=0 -c user.name=entpas -c user.email=entpas@example.invalid commit --quiet -m "The working tree"
mkdir project home empty_home
unset PYTHONDONTWRITEBYTECODE PYTHONPATH  # pip compiles nothing below
unset ORT_DISABLE_TELEMETRY "${!XDG_@}"  # these would hide what a plain install does
cp -r source/fixtures project
export HF_HOME=${HF_HOME:-$HOME/.cache/huggingface}  # so that the encoder is downloaded once

expect() {
  local wanted=$1 output status=0
  shift
  output=$("$@" 2>&1) || status=$?
  [[ $output == *"$wanted"* && $status -le 1 ]] && return
  printf 'expected %s from: %s\n%s\n' "$wanted" "$*" "$output" >&2
  exit 1
}

# It fails if the command tries to reach past loopback, in native code too.
shut_in() { "$scratch/source/scripts/shut_in.sh" "$@"; }
if ! shut_in true; then
  echo "so the use of the network is not checked" >&2
  shut_in() { "$@"; }
fi

check_plain() {
  local japanese=(entpas analyze --text "太郎はパンを買って食べた。" --output restored)
  local spanish=(entpas ello --text "La demanda cayó. Por ello, la empresa bajó sus precios.")
  if pip list 2> /dev/null | grep -iE '^(torch|allennlp|transformers) '; then exit 1; fi
  # Not even root can write under /proc.
  HOME=/proc/none expect "［パンを］食べた。" shut_in "${japanese[@]}"
  HOME=$scratch/empty_home HF_HOME=/proc/none expect "⟦1 La demanda cayó⟧" shut_in "${spanish[@]}" --model ello_fast
  expect "⟦1 La demanda cayó⟧" "${spanish[@]}"
  HOME=$scratch/empty_home expect "⟦1 La demanda cayó⟧" shut_in "${spanish[@]}"
  if find "$scratch/empty_home" -mindepth 1 | grep .; then echo "a run wrote to the home folder" >&2 && exit 1; fi
  expect "zar_inter" entpas score fixtures/japanese/sample/dev.knp
  expect "run: pip install" entpas analyze --text "猫が寝た。" --model joint
  echo "$(python --version), $(du -sm "$VIRTUAL_ENV" | cut -f1) MB on disk"
}

run_quick_tests() {
  pip install --quiet --no-compile hypothesis jsonschema pytest
  (cd "$scratch/source" && env -u ENTPAS_TEST_DATA pytest --quiet -rfE)
}

check_train() {
  export HOME=$scratch/home
  mv fixtures ../fixtures  # the configs must bring their own samples
  entpas configs training_config > /dev/null
  expect "best_validation_phrase" shut_in allennlp train training_config/chunker.jsonnet -s run --include-package entpas
  mv ../fixtures fixtures
  entpas export run/model.tar.gz chunker.entpas
  expect "寝た" entpas analyze --text "猫が寝た。" --chunker chunker.entpas
  entpas register > /dev/null
  echo '{"text": "猫が寝た。"}' > lines.jsonl
  joint=$(python -c 'from entpas.pretrained import find_archive; print(find_archive("joint"))')
  expect '"case": "ガ", "phrase": 0' shut_in allennlp predict "$joint" lines.jsonl
}

for way in ${@:-wheel git train}; do (
  "${PYTHON:-python3}" -m venv env
  source env/bin/activate
  if [[ $way == git ]]; then
    pip install --quiet --no-compile "git+file://$scratch/source"
  else
    [[ -d dist ]] || pip wheel --quiet --no-deps --wheel-dir dist ./source
    wheel=$(echo dist/entpas-*.whl)
    (($(wc -c < "$wheel") < 90000000)) || { echo "the wheel is past 90 MB" >&2 && exit 1; }
  fi
  if [[ $way == wheel ]]; then
    pip install --quiet --no-compile "$wheel"
  elif [[ $way == train ]]; then
    [[ -z $torch_from ]] || find "$torch_from" -maxdepth 1 -regex '.*/\(torch\|functorch\|triton\|nvidia\|cuda\)[^/]*' \
      -exec ln -s -t env/lib/python*/site-packages {} +
    pip install --quiet --no-compile "${wheel}[train]"
    pip install --quiet --no-deps allennlp
  fi
  cd project
  if [[ $way == train ]]; then check_train; else check_plain; fi
  if [[ $way == wheel ]]; then run_quick_tests; fi
  rm -rf "$scratch/env"
  echo "$way: installed, and it works"
) done
