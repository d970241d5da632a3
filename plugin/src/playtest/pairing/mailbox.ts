import { fromBase64, toBase64 } from "../../model/base64";
import type { Storage } from "../../settings/storage";

export const MAIL_SECONDS = 0.1;
/** Reading a setting is costly, so after this long without a line it is done only this often. */
const IDLE_SECONDS = 0.5;
const LETTER_BYTES = 200_000;

/** In base64, because a backslash in a value can corrupt the settings file. */
const wrap = (text: string): string => toBase64(buffer.fromstring(text));
const unwrap = (text: string): string => buffer.tostring(fromBase64(text));

/**
 * Ordered lines between the edit copy and the play server's, through two settings keyed to one playtest. It stands in
 * for PluginConnectionService. Each side's letter says how many lines it has received, and repeats its own until the
 * other has.
 */
export class Mailbox {
  private readonly ours: string;
  private readonly theirs: string;
  private outbox: string[] = [];
  /** How many lines the other side has confirmed, and how many we have. */
  private delivered = 0;
  private received = 0;
  private busyUntil = 0;
  private nextLook = 0;

  constructor(
    private readonly storage: Storage,
    playtest: string,
    side: "edit" | "server",
    private readonly onLine: (line: string) => void,
  ) {
    this.ours = `NikMCP_Mail_${playtest}_${side}`;
    this.theirs = `NikMCP_Mail_${playtest}_${side === "edit" ? "server" : "edit"}`;
  }

  send(line: string): void {
    this.outbox.push(line);
  }

  /** Call it every `MAIL_SECONDS`. */
  poll(): void {
    if (!this.outbox.isEmpty() || os.clock() < this.busyUntil || os.clock() >= this.nextLook) this.exchange();
  }

  /** Never yields. */
  exchange(): void {
    this.nextLook = os.clock() + IDLE_SECONDS;
    const unconfirmed = this.collect();
    if (!unconfirmed && this.outbox.isEmpty() && os.clock() >= this.busyUntil) return;
    const lines: string[] = [];
    let bytes = 0;
    for (const line of this.outbox) {
      if (bytes > LETTER_BYTES) break;
      bytes += line.size();
      lines.push(line);
    }
    const letter = `${this.received} ${this.delivered} ${wrap(lines.join("\n"))}`;
    if (this.storage.read(this.ours) !== letter) this.storage.write(this.ours, letter);
  }

  /** For the edit copy, which outlives the other. */
  discard(): void {
    this.storage.remove(this.ours);
    this.storage.remove(this.theirs);
  }

  /** Returns whether the other side still waits to hear that its lines have arrived. */
  private collect(): boolean {
    const letter = this.storage.read(this.theirs);
    if (!typeIs(letter, "string")) return false;
    const [confirmed, skipped, body] = letter.split(" ");
    const fresh = (tonumber(confirmed) ?? 0) - this.delivered;
    if (fresh > 0) {
      this.outbox = this.outbox.filter((_, index) => index >= fresh);
      this.delivered += fresh;
      this.busyUntil = os.clock() + IDLE_SECONDS;
    }
    if (body === "") return false;
    let position = tonumber(skipped) ?? 0;
    for (const line of unwrap(body).split("\n")) {
      position += 1;
      if (position !== this.received + 1) continue;
      this.received = position;
      this.busyUntil = os.clock() + IDLE_SECONDS;
      this.onLine(line);
    }
    return true;
  }
}
