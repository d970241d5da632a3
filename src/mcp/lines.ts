// @ts-types="@modelcontextprotocol/sdk/types"
import { ErrorCode, type JSONRPCMessage, JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
import { MAX_MESSAGE_BYTES, tidy } from "./messages.ts";

const NEWLINE = 10;

/**
 * stdin and stdout, one message a line. The SDK's own transport copies its whole buffer for each chunk, answers nothing to a line
 * that it can't parse, and closes for good on one that is too long.
 */
export class MessageLines {
  #chunks: Buffer[] = [];
  #bytes = 0;

  constructor(private readonly onMessage: (message: JSONRPCMessage) => void) {}

  start(): void {
    process.stdin.on("data", (data: Buffer) => {
      let rest = data;
      for (let end = rest.indexOf(NEWLINE); end !== -1; end = rest.indexOf(NEWLINE)) {
        this.#collect(rest.subarray(0, end));
        this.#endLine();
        rest = rest.subarray(end + 1);
      }
      if (rest.length > 0) this.#collect(rest);
    });
  }

  send(message: unknown): Promise<void> {
    return new Promise((resolve) => process.stdout.write(`${JSON.stringify(message)}\n`, () => resolve()));
  }

  #collect(chunk: Buffer): void {
    this.#bytes += chunk.length;
    this.#chunks.push(chunk);
    // Of a line that is too long only the two ends are kept, since clients put the request's id at one of them.
    if (this.#bytes > MAX_MESSAGE_BYTES) this.#chunks.splice(1, this.#chunks.length - 3);
  }

  #endLine(): void {
    const line = Buffer.concat(this.#chunks).toString().trim();
    const tooLong = this.#bytes > MAX_MESSAGE_BYTES;
    this.#chunks = [];
    this.#bytes = 0;
    if (tooLong) this.#refuse(line, ErrorCode.InvalidRequest, "The message is over the limit of 64 MiB. Nothing ran.");
    else if (line !== "") this.#deliver(line);
  }

  #deliver(line: string): void {
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch (error) {
      this.#refuse("", ErrorCode.ParseError, `The message is not valid JSON: ${(error as Error).message}`);
      return;
    }
    const message = JSONRPCMessageSchema.safeParse(tidy(json));
    if (message.success) this.onMessage(message.data);
    else this.#refuse(line, ErrorCode.InvalidRequest, "The message is not a JSON-RPC 2.0 message.");
  }

  #refuse(line: string, code: number, message: string): void {
    const id =
      /^\{[^{]*?"id":\s*(\d+|"[\w-]*")/.exec(line.slice(0, 200)) ??
      /"id":\s*(\d+|"[\w-]*")[^}]*\}$/.exec(line.slice(-200));
    const text = id?.[1];
    const requestId = text?.startsWith('"') ? text.slice(1, -1) : text && Number(text);
    void this.send({ jsonrpc: "2.0", id: requestId ?? null, error: { code, message } });
  }
}
