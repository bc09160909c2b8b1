// Starts Claude Code against a model on loopback that makes some tool calls in turn, and prints what the model was last sent.
// usage: node mock_model.mjs CALLS CLAUDE [FLAGS...]
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import process from "node:process";
import { json } from "node:stream/consumers";

const [calls, program, ...flags] = process.argv.slice(2);
const waiting = JSON.parse(calls);
let conversation;

function eventsOf(call) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta] = call
    ? [{ type: "tool_use", id: `call${waiting.length}`, name: call[0], input: {} }, {
      type: "input_json_delta",
      partial_json: JSON.stringify(call[1]),
    }]
    : [{ type: "text", text: "" }, { type: "text_delta", text: "Done." }];
  return [
    {
      type: "message_start",
      message: {
        id: `message${waiting.length}${!call}`,
        type: "message",
        role: "assistant",
        model: "mock",
        content: [],
        usage,
      },
    },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

const server = createServer(async (request, response) => {
  const { tools, messages, stream } = await json(request).catch(() => ({}));
  if (!stream) return response.writeHead(404).end();
  if (tools?.length > 0) conversation = messages;
  const events = eventsOf(tools?.length > 0 && waiting.shift());
  response.writeHead(200, { "content-type": "text/event-stream" })
    .end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}).listen(0, "127.0.0.1", () => {
  const env = {
    ...process.env,
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    ANTHROPIC_API_KEY: "placeholder",
  };
  spawn(program, ["--print", "Go.", ...flags], { env, stdio: ["ignore", "ignore", "inherit"] }).on("exit", () => {
    process.stdout.write(JSON.stringify(conversation), () => process.exit(0));
  });
});
