import { filesUsedBy } from "../../src/references/shell.ts";
import { deepEqual, ok } from "../support/assert.ts";

const shown = (...command) =>
  filesUsedBy(...command).map(({ role, root, between, literal, isTested }) =>
    `${role} ${root}:${[between, literal].filter(Boolean).join("/")}${isTested ? " tested" : ""}`
  );

const COMMANDS = [
  ['"${CLAUDE_PLUGIN_ROOT}"/go.sh --fast', "program plugin:go.sh"],
  ["LEVEL=2 timeout 5 $CLAUDE_PROJECT_DIR/bin/go", "program project:bin/go"],
  ['node "${CLAUDE_PLUGIN_ROOT:-${HOME}/kit}/my tools/go.js"', "input plugin:my tools/go.js"],
  [
    'D="$PLUGIN_ROOT/lib"; [ -z "$D" ] && D=/opt; python3 "$D/go.py"',
    "input plugin:lib/go.py",
    "other plugin:lib tested",
  ],
  ['S="$PLUGIN_ROOT/go.sh"; test -x "$S" && "$S"', "program plugin:go.sh tested"],
  ['cd "$CLAUDE_PLUGIN_ROOT/web" && node ./go.js', "input plugin:web/./go.js"],
  ["uv run --directory ${CLAUDE_PLUGIN_ROOT} go.py", "input plugin:go.py"],
  ['bash "$(git rev-parse --show-toplevel)/go.sh"', "input project:go.sh"],
  ["sh -c 'node $CLAUDE_PLUGIN_ROOT/go.js'", "input plugin:go.js"],
  ['N=$(sh $CLAUDE_SKILL_DIR/count.sh)\n# sh ./old.sh\necho "$N"', "input skill:count.sh"],
  ["sh go.sh > $CLAUDE_PLUGIN_ROOT/out.js 2>&1", "input working directory:go.sh"],
  ["tail --file=$CLAUDE_PLUGIN_ROOT/day.log", "other plugin:day.log"],
  ["node -e 'load()' lib/go.js", "other working directory:lib/go.js"],
  ["chmod +x $PLUGIN_ROOT/go.sh && $PLUGIN_ROOT/go.sh", "input plugin:go.sh"],
  ["env -C $PLUGIN_ROOT ./go.sh", "program plugin:./go.sh"],
  ["docker run box python go.py", "other working directory:go.py"],
  ["cat <<'END'\n$PLUGIN_ROOT/go.sh\nEND"],
  ["cat $CLAUDE_PLUGIN_ROOT/hello.md", "input plugin:hello.md"],
  ['echo "run ./go.sh"; echo go.sh'],
  ["cd $ELSEWHERE && sh ./go.sh"],
  ["sh ~/go.sh /opt/go.sh $CLAUDE_PLUGIN_ROOT/$NAME.sh $CLAUDE_PLUGIN_ROOT/*.sh"],
  ['PLUGIN_ROOT=$(find ~ -name kit); sh "$PLUGIN_ROOT/go.sh"'],
  ["sh $OTHER/go.sh; tail $OTHER/day.log; sh ${OTHER:-/opt}/went.sh", "input unknown:go.sh"],
  [
    "echo a#b; sh $PLUGIN_ROOT/go.sh # sh $PLUGIN_ROOT/old.sh\nsh $PLUGIN_ROOT/a#b.sh",
    "input plugin:go.sh",
    "input plugin:a#b.sh",
  ],
  ["grep -q x <<< ABC && sh $PLUGIN_ROOT/go.sh", "input plugin:go.sh"],
  [
    "cat <<-end | sh $PLUGIN_ROOT/one.sh\n$PLUGIN_ROOT/not.sh\n\tend\nsh $PLUGIN_ROOT/two.sh",
    "input plugin:one.sh",
    "input plugin:two.sh",
  ],
  ["bash $PLUGIN_ROOT/start; . $PLUGIN_ROOT/go.env; python3 -m tool", "input plugin:start", "input plugin:go.env"],
  ["echo x > $PLUGIN_ROOT/made.sh; sh $PLUGIN_ROOT/made.sh", "other plugin:made.sh"],
  ["echo \"${ unclosed 'quote"],
];

for (const [command, ...uses] of COMMANDS) Deno.test(`the files of ${command}`, () => deepEqual(shown(command), uses));

Deno.test("with arguments there is no shell, and a working directory moves the start", () => {
  deepEqual(shown("node", ["${extensionPath}${/}a b${/}go.js", ";"]), ["input plugin:a b/go.js"]);
  deepEqual(shown("node", ["go.js"], "${CLAUDE_PLUGIN_ROOT}/web"), ["input plugin:web/go.js"]);
});

Deno.test("what is kept of a command of any shape grows in proportion to its length", () => {
  for (const unit of ["$(", "${", "a/b.sh ", '"', "`", "\n ", "<<A\n", "A=$A/a; sh $A/b.sh;", "cd a; sh b.sh;"]) {
    const uses = filesUsedBy(`A=$PLUGIN_ROOT; ${unit.repeat(60_000 / unit.length)}`);
    ok(uses.every(({ between }) => between.length <= 1000), unit);
  }
});

Deno.test("a variable that a loop or `read` sets is not taken for one that nothing sets", () => {
  deepEqual(shown('for d in a b; do sh "$d/go.sh"; done; read -r top; sh "$top/stop.sh"'), []);
});
