import { type Command, COMMANDS, type CommandSpec, type Flag, FLAGS } from "./flags.ts";

/** The help of a command. That of `check` is the program's: it leads with `check` and `lint`, and lists the others. */
export function helpFor(command: Command): string {
  const spec: CommandSpec = COMMANDS[command];
  const option = (name: Flag): string => {
    const flag = FLAGS[name];
    const help = name === "format"
      ? [`${spec.formats[0]} (default)`, ...spec.formats.slice(1)].join(", ")
      : spec.flagHelp?.[name] ?? flag.help;
    return `  --${`${name} ${"value" in flag ? flag.value : ""}`.padEnd(20)}${help}`;
  };
  const isOfProgram = command === "check";
  const entryOf = (name: Command): string =>
    name.padEnd(8) + COMMANDS[name].summary.replaceAll("\n", `\n${" ".repeat(8)}`);
  const others = (Object.keys(COMMANDS) as Command[]).filter((name) => name !== "check" && name !== "lint");
  const usages = isOfProgram ? [...spec.usage, "lint [PATH|SKILL]... [--since REV] [OPTIONS]"] : spec.usage;
  return [
    isOfProgram ? (["check", "lint"] as const).map(entryOf) : [spec.summary],
    ["Usage:", ...usages.map((usage) => `  skill-composition ${usage}`)],
    [
      isOfProgram ? "Options of check:" : "Options:",
      ...[...spec.flags, "help", "version"].map((flag) => option(flag as Flag)),
    ],
    ...spec.examples.length > 0
      ? [["Examples:", ...spec.examples.map((example) => `  skill-composition ${example}`)]]
      : [],
    ...isOfProgram
      ? [
        ["Exit codes: 0 composition_ok, 1 composition_fail, 2 blocked or a wrong flag."],
        ["Library commands (each has its own --help, as lint has):", ...others.map((name) => `  ${entryOf(name)}`)],
      ]
      : [],
  ].map((lines) => lines.join("\n")).join("\n\n") + "\n";
}
