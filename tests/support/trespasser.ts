// Tries each kind of access, and says what the runtime made of it.
const attempts = {
  read: () => Deno.statSync("."),
  write: () => Deno.writeTextFileSync("written.txt", "x"),
  env: () => Deno.env.get("HOME"),
  run: () => new Deno.Command("/bin/true").outputSync(),
  net: async () => (await Deno.connect({ hostname: "127.0.0.1", port: Number(Deno.args[0]) })).close(),
};
const outcomes = Object.entries(attempts).map(async ([kind, attempt]) => {
  try {
    await attempt();
    return `${kind} allowed`;
  } catch (error) {
    return `${kind} ${/PermissionDenied|NotCapable/.test(error.name) ? "refused" : error.name}`;
  }
});
console.log((await Promise.all(outcomes)).join(", "));
