#!/usr/bin/env bash
# Installs a wheel and a git URL of the working tree, each by the README's lines into a new environment outside the
# checkout, and uses both languages there. PYTHON names the interpreter; arguments narrow it to `wheel` or `git`.
# TORCH_FROM names an environment whose torch is linked in first, which saves unpacking several GB. The second
# environment then also starts with the libraries that pip chose for the first.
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
git -C source -c user.name=entpas -c user.email=entpas@example.invalid commit --quiet --message "The working tree"
mkdir project home
unset PYTHONDONTWRITEBYTECODE  # pip compiles nothing below
cp -r source/fixtures source/training_config project
export HF_HOME=${HF_HOME:-$HOME/.cache/huggingface}  # so that the encoder is downloaded once

expect() {
  local wanted=$1 output
  shift
  output=$("$@" 2> "$scratch/errors") && [[ $output == *"$wanted"* ]] && return
  printf 'expected %s from: %s\n%s\n' "$wanted" "$*" "$output" | cat - "$scratch/errors" >&2
  exit 1
}

for way in ${@:-wheel git}; do (
  "${PYTHON:-python3}" -m venv env
  source env/bin/activate
  if [[ -d libraries ]]; then
    rm -r env/lib && mv libraries env/lib
  elif [[ $torch_from ]]; then
    find "$torch_from" -maxdepth 1 -regex '.*/\(torch\|functorch\|triton\|nvidia\|cuda\)[^/]*' \
      -exec ln -s -t env/lib/python*/site-packages {} +
  fi
  if [[ $way == wheel ]]; then
    pip wheel --quiet --no-deps --wheel-dir dist ./source
    pip install --quiet --no-compile dist/entpas-*.whl
  else
    pip install --quiet --no-compile "git+file://$scratch/source"
  fi
  pip install --quiet --no-deps allennlp allennlp-models

  cd project
  export HOME=$scratch/home
  expect "［パンを］食べた。" entpas analyze --text "太郎はパンを買って食べた。" --output restored
  expect "⟦1 La demanda cayó⟧" entpas ello --text "La demanda cayó. Por ello, la empresa bajó sus precios."
  if [[ $way == wheel ]]; then  # pip builds the same wheel from the URL
    expect "best_validation_phrase" allennlp train training_config/chunker.jsonnet -s run --force --include-package entpas
    entpas register > /dev/null
    echo '{"text": "猫が寝た。"}' > lines.jsonl
    joint=$(python -c 'from entpas.pretrained import find_archive; print(find_archive("joint"))')
    expect '"case": "ガ", "phrase": 0' allennlp predict "$joint" lines.jsonl
    entpas register --remove > /dev/null
  fi
  if [[ $torch_from ]]; then
    pip uninstall --quiet --yes entpas allennlp allennlp-models
    mv "$scratch/env/lib" "$scratch/libraries"
  fi
  rm -rf "$scratch/env"
  echo "$way: installed, and both languages work"
) done
