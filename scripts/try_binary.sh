#!/bin/sh
# Tries a built binary on the example library: a pass, a failure with its path, and code that is loaded on demand.
set -eu
binary=$1

"$binary" --root fixtures/bakery bake-bread | grep 'verdict: composition_ok'
status=0
verdict=$("$binary" fixtures/bakery/.skill-proposals/bake-rolls) || status=$?
test "$status" = 1
echo "$verdict" | grep 'subject: .skill-proposals/bake-rolls/SKILL.md'
"$binary" chain --root fixtures/bakery --discover --format text | grep chain_ok
