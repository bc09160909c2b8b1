#!/bin/sh
# A PostToolUse hook. Claude Code hands standard error to the agent when a hook exits with 2.
grep -Eq '"file_path" *: *"[^"]*\.(md|mdc|json|yaml)"' || exit 0
cd "$CLAUDE_PROJECT_DIR" || exit 1
if ! command -v skill-composition >/dev/null; then
  echo "skill-composition is not on the PATH, so skill references were not checked." >&2
  exit 1
fi
# Old faults are not this edit's, where git can tell them apart.
if git rev-parse --verify --quiet HEAD >/dev/null 2>&1; then set -- --since HEAD; fi
skill-composition lint --strict "$@" >&2 || exit 2
