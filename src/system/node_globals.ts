import { Buffer } from "node:buffer";
import process from "node:process";

/** Prepares for packages that were written for Node. They read the environment as they load, which is not permitted. */
export function provideNodeGlobals(): void {
  process.env = {};
  Object.assign(globalThis, { Buffer, process });
  if (!("setImmediate" in globalThis)) {
    Object.assign(globalThis, { setImmediate: setTimeout, clearImmediate: clearTimeout });
  }
}
