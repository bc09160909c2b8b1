import { type Command, COMMANDS, type CommandSpec, type Flag, FLAGS } from "./flags.ts";

/** The help of a command. That of `check` is the program's, and lists the other commands. */
export function helpFor(command: Command): string {
  const spec: CommandSpec = COMMANDS[command];
  const option = (name: Flag): string => {
    const flag = FLAGS[name];
    const help = name === "format"
      ? [`${spec.formats[0]} (default)`, ...spec.formats.slice(1)].join(", ")
      : spec.flagHelp?.[name] ?? flag.help;
    return `  --${`${name} ${"value" in flag ? flag.value : ""}`.padEnd(20)}${help}`;
  };
  const others = Object.entries(COMMANDS).filter(([name]) => name !== "check")
    .map(([name, { summary }]) => `  ${name.padEnd(8)}${summary.split("\n")[0]}`);
  return [
    [spec.summary],
    ["Usage:", ...spec.usage.map((usage) => `  skill-composition ${usage}`)],
    ["Options:", ...[...spec.flags, "help", "version"].map((flag) => option(flag as Flag))],
    ...spec.examples.length > 0
      ? [["Examples:", ...spec.examples.map((example) => `  skill-composition ${example}`)]]
      : [],
    ...command === "check"
      ? [
        ["Exit codes: 0 composition_ok, 1 composition_fail, 2 blocked or a wrong flag."],
        ...others.length > 0 ? [["Library commands (each has its own --help):", ...others]] : [],
      ]
      : [],
  ].map((lines) => lines.join("\n")).join("\n\n") + "\n";
}
