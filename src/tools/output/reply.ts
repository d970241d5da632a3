/** Lines that `offset` counts through. */
export class Listing {
  constructor(
    /** An entry may span several lines. Any array will do, or something that makes its entries when asked. */
    readonly entries: { length: number; at(index: number): string | undefined },
    readonly options: {
      /** What an entry is, in the plural. */
      unit: string;
      /** Stands above the entries on every page. */
      heading?: string;
      /** Stands in for the entries when there are none. */
      empty?: string;
      /** The most entries on a page. */
      limit?: number;
      /** For a later page's notice: when the entries were read. */
      origin?: string;
    },
  ) {}
}

export interface Picture {
  mimeType: string;
  bytes: Uint8Array;
}

/** A reply with pictures, or one that reports a failure in full. */
export class Detailed {
  constructor(
    readonly body: string | Record<string, unknown>,
    readonly extras: { pictures?: Picture[]; isError?: boolean },
  ) {}
}

/** Records become compact JSON. */
export type Reply = string | Record<string, unknown> | Listing | Detailed;

export type Content = { type: "text"; text: string } | { type: "image"; mimeType: string; data: string };

export type ToolResult = { content: Content[]; isError?: true };
