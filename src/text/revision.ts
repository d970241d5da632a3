import { createHash } from "node:crypto";

export const revisionOf = (text: string | Uint8Array): string =>
  createHash("sha256").update(text).digest("hex").slice(0, 12);
