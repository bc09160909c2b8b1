/** The figures in which less is better. */
const COSTS = ["false failures", "false alarms"];
const GUARDED = ["precision", "recall", "deletions caught", "deletions reported", "missing reported", ...COSTS];

/** The figures that are worse than a Markdown page's table has them, in its given column of figures. */
export function dropsFrom(page: string, column: number, figures: Record<string, { share: number }>): string[] {
  return GUARDED.flatMap((name) => {
    const stated = new RegExp(`^\\| ${name} +\\|(.*)`, "im").exec(page)?.[1]?.split("|")[column]?.trim();
    const value = figures[name]?.share;
    if (!stated || value === undefined) return [`${name} is not ${stated ? "measured" : "stated"}`];
    const isWorse = COSTS.includes(name) ? value > parseFloat(stated) : value < parseFloat(stated);
    return isWorse ? [`${name} is ${value}, and was ${parseFloat(stated)}`] : [];
  });
}
