// Tries each kind of access, and says what the runtime made of it.
const attempts = {
  read: () => Deno.statSync("."),
  write: () => Deno.writeTextFileSync("written.txt", "x"),
  env: () => Deno.env.get("HOME"),
  run: () => new Deno.Command("/bin/true").outputSync(),
};
const outcomes = Object.entries(attempts).map(([kind, attempt]) => {
  try {
    attempt();
    return `${kind} allowed`;
  } catch (error) {
    return `${kind} ${/PermissionDenied|NotCapable/.test(error.name) ? "refused" : error.name}`;
  }
});
console.log(outcomes.join(", "));
