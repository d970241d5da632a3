import { deflateSync } from "node:zlib";

/** A module that exports a long text, compressed: Node reads and holds the whole bundle at every start. */
export const packedModule = (name: string, text: string): string => `import { inflateSync } from "node:zlib";
export const ${name}: string = inflateSync(Buffer.from("${deflateSync(text).toString("base64")}", "base64")).toString();
`;
