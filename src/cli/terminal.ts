import { DISK } from "../system/disk.ts";
import type { System } from "../system/system.ts";

/** Somewhere to write. */
export interface Stream {
  /** Returns false once nobody reads any more. */
  write(output: string | Uint8Array): boolean;
  isTerminal(): boolean;
}

/** The program's surroundings, which tests replace. */
export interface Terminal {
  input(): AsyncIterable<Uint8Array>;
  out: Stream;
  err: Stream;
  system: System;
  /** What a worker starts from. Absent where `system` is not the disk, or there is no such module. */
  workerModule?: string;
  cwd(): string;
  allowsColour: boolean;
  /** The width to wrap text at. */
  columns(): number;
}

/** The process's own streams. */
export const PROCESS_TERMINAL: Terminal = {
  input: () => Deno.stdin.readable,
  out: streamOf(Deno.stdout),
  err: streamOf(Deno.stderr),
  system: DISK,
  workerModule: Deno.mainModule,
  cwd: () => Deno.cwd(),
  allowsColour: !Deno.noColor,
  columns: () => (Deno.stdout.isTerminal() && Deno.consoleSize().columns) || 80,
};

function streamOf(file: Pick<typeof Deno.stdout, "writeSync" | "isTerminal">): Stream {
  return {
    isTerminal: () => file.isTerminal(),
    write(output: string | Uint8Array): boolean {
      const bytes = typeof output === "string" ? new TextEncoder().encode(output) : output;
      for (let written = 0; written < bytes.length;) {
        try {
          written += file.writeSync(bytes.subarray(written));
        } catch (error) {
          if (error instanceof Deno.errors.BrokenPipe) return false;
          // A full pipe that the parent left non-blocking: try again.
          if (!(error instanceof Deno.errors.WouldBlock)) throw error;
        }
      }
      return true;
    },
  };
}
