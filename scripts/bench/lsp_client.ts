import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";

/** Whatever a server sends. */
// deno-lint-ignore no-explicit-any
type Message = Record<string, any>;

const PATIENCE_MS = 30_000;

export function uriOf(path: string): string {
  return pathToFileURL(path).href;
}

/** The least of an editor, for the benchmark and the tests. It shares no code with the server. */
export class LspClient {
  readonly child: Deno.ChildProcess;
  /** What has come, and has not been taken. */
  readonly inbox: Message[] = [];
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #reading: Promise<void>;
  #onMessage = (): void => {};
  #count = 0;

  constructor([program, ...args]: string[]) {
    this.child = new Deno.Command(program!, { args: [...args, "lsp"], stdin: "piped", stdout: "piped" }).spawn();
    this.#input = this.child.stdin.getWriter();
    this.#reading = this.#read();
  }

  /** Returns what the server can do. */
  async start(folders: string[], capabilities: object = {}): Promise<Message> {
    const workspaceFolders = folders.map((name) => ({ name, uri: uriOf(name) }));
    const { result } = await this.ask("initialize", { processId: Deno.pid, capabilities, workspaceFolders });
    this.tell("initialized", {});
    return result.capabilities;
  }

  send(body: string): void {
    this.#input.write(Buffer.from(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`));
  }

  tell(method: string, params?: object): void {
    this.send(JSON.stringify({ jsonrpc: "2.0", method, params }));
  }

  ask(method: string, params?: object): Promise<Message> {
    const id = ++this.#count;
    this.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    return this.take((message) => message.id === id);
  }

  /** Opens a file with this text, or with `change` replaces its text, and waits for the diagnostics of that text. */
  async type(path: string, text: string, how: "open" | "change" = "change"): Promise<Message[]> {
    const textDocument = { uri: uriOf(path), version: ++this.#count };
    if (how === "open") {
      this.tell("textDocument/didOpen", { textDocument: { ...textDocument, languageId: "markdown", text } });
    } else this.tell("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
    const { params } = await this.take(({ params }) => params?.version === textDocument.version);
    return params.diagnostics;
  }

  async take(isWanted: (message: Message) => boolean): Promise<Message> {
    while (!this.inbox.some(isWanted)) {
      const { promise, resolve, reject } = Promise.withResolvers<void>();
      const timer = setTimeout(
        () => reject(new Error(`No answer, after ${JSON.stringify(this.inbox.slice(-5))}`)),
        PATIENCE_MS,
      );
      this.#onMessage = resolve;
      await promise.finally(() => clearTimeout(timer));
    }
    return this.inbox.splice(this.inbox.findIndex(isWanted), 1)[0]!;
  }

  /** Returns the exit code. */
  async stop(): Promise<number> {
    await this.ask("shutdown");
    this.tell("exit");
    await Promise.all([this.#reading, this.#input.close().catch(() => {})]);
    return (await this.child.status).code;
  }

  async #read(): Promise<void> {
    let bytes = Buffer.alloc(0);
    for await (const chunk of this.child.stdout) {
      bytes = Buffer.concat([bytes, chunk]);
      for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(bytes.toString("latin1", 0, 40)));) {
        const end = header[0].length + Number(header[1]);
        if (bytes.length < end) break;
        this.inbox.push(JSON.parse(bytes.toString("utf8", header[0].length, end)));
        bytes = bytes.subarray(end);
      }
      this.#onMessage();
    }
  }
}
