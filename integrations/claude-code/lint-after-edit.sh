#!/bin/sh
# Runs after an edit or a shell command. Claude Code hands standard error to the agent when a hook exits with 2.
input=$(cat)
# Within a JSON string every quotation mark is escaped, so only a real key matches.
field() {
  printf '%s\n' "$input" | grep -Eo "\"$1\" *: *\"([^\"\\\\]|\\\\.)*\"" | sed -E 's/^[^:]*: *"//; s/"$//; s/\\(.)/\1/g; q'
}
repository_of() { git -C "$1" rev-parse --path-format=absolute --git-common-dir 2>/dev/null; }

file=$(field file_path)
place=$(field cwd)
[ -z "$file" ] || place=$(dirname "$file")
cd "${CLAUDE_PROJECT_DIR:-.}" || exit 1
repository=$(repository_of .)
# The project's folder stays the same when the agent moves to a linked worktree.
if [ -n "$repository" ] && [ "$(repository_of "$place")" = "$repository" ]; then
  cd "$(git -C "$place" rev-parse --show-toplevel 2>/dev/null || git rev-parse --show-toplevel)/$(git rev-parse --show-prefix)" || exit 1
fi

memory="${TMPDIR:-/tmp}/skill-composition-hook-$(printf '%s' "$(field session_id)$PWD" | cksum | tr ' ' -)"
last_head='' last_state=''
[ ! -f "$memory" ] || read -r last_state last_head <"$memory"

# Old faults are not the agent's, where git can tell them apart. One command may both break and commit.
head=$(git rev-parse --verify --quiet HEAD 2>/dev/null)
base=$head
if [ -n "$last_head" ] && [ "$last_head" != "$head" ] && git reflog -1 --format=%gs | grep -Eq '^commit( \(amend\))?:' &&
  [ "$(git rev-parse --verify --quiet 'HEAD@{1}')" = "$last_head" ]; then
  base=$last_head
fi

# What lint reads: documents, settings and scripts. Of any other file, only its loss or its mode can matter.
set -- '*skills/*' '*scripts/*' '*hooks/*' '*bin/*' '*[Mm]akefile' '*[Jj]ustfile' '*.gitignore'
for ending in md mdc mdx json jsonc yaml yml toml sh bash zsh ps1 py rb js mjs cjs ts; do set -- "$@" "*.$ending"; done
# shellcheck disable=SC2016 # The inner shell expands it.
describe='[ $# = 0 ] || { cksum -- "$@"; ls -ldn -- "$@"; } 2>/dev/null'
changes() {
  if [ -n "$repository" ]; then
    tree=${base:-$(git hash-object -t tree /dev/null)}
    git --no-optional-locks diff-index --no-renames --summary "$tree" -- . | grep -v '^ create'
    git --no-optional-locks diff-index --patch "$tree" -- "$@"
    git ls-files -z --others --exclude-standard -- "$@" | xargs -0 sh -c "$describe" sh
  else
    for pattern; do set -- "$@" -o -path "$pattern" && shift; done
    shift
    find . -name node_modules -prune -o ! -type d \( "$@" \) -exec sh -c "$describe" sh {} +
  fi
}
state=$(changes "$@" | cksum | tr ' ' -)
nothing=$(cksum </dev/null | tr ' ' -)
# Renamed into place, so that a hook that runs at the same time reads a whole line.
draft=$(mktemp "$memory.XXXXXX") && echo "$state $head" >"$draft" && mv -f "$draft" "$memory"

case $file in
  # A host also loads documents that git ignores.
  *.md | *.mdc | *.json | *.yaml) ;;
  *) [ "$state" != "$last_state" ] && [ "$state" != "$nothing" ] || exit 0 ;;
esac
if ! command -v skill-composition >/dev/null; then
  echo "skill-composition is not on the PATH, so skill references were not checked." >&2
  exit 1
fi
[ "$base" != "$head" ] || base=${head:+HEAD}
lint() {
  report=$(skill-composition lint --strict "$@" 2>&1) && return 0
  # A version is raised once for a release, and not with each edit.
  [ "$(printf '%s\n' "$report" | grep -Eo '^(error|warning)\[[a-z-]+' | sort -u)" != 'warning[stale-version' ] || return 0
  printf '%s\n' "$report" >&2
  exit 2
}
# A new skill gets its whole verdict, even as a draft in a folder that no host loads yet.
case $file in
  "$PWD"/*/SKILL.md | "$(pwd -P)"/*/SKILL.md)
    [ ! -f "$file" ] || git -C "$place" cat-file -e HEAD:./SKILL.md 2>/dev/null || lint "$place"
    ;;
esac
lint ${base:+--since "$base"}
