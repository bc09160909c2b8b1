/** A step that failed, told without a stack trace. */
export class TaskError extends Error {}

/** How a program ended. */
export interface Outcome {
  success: boolean;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end. */
export type Runner = (program: string, args: string[], options?: Deno.CommandOptions) => Promise<Outcome>;

export const runProgram: Runner = async (program, args, options = {}) => {
  try {
    const { success, stdout, stderr } = await new Deno.Command(program, { ...options, args, stdin: "null" }).output();
    return { success, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  } catch (error) {
    return { success: false, stdout: "", stderr: (error as Error).message };
  }
};

/** The output of a step that must succeed. */
export function demand({ success, stdout, stderr }: Outcome, step: string): string {
  if (!success) throw new TaskError(`${step} failed:\n${(stderr || stdout).trim()}`);
  return stdout;
}

/** Runs a task's main function, and turns a `TaskError` into a message and exit code 1. */
export async function runTask(main: () => Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    if (!(error instanceof TaskError)) throw error;
    console.error(error.message);
    Deno.exit(1);
  }
}
