import type ts from "typescript";

export interface Comment {
  summary: string;
  tags: string[];
  /** Only of what is deprecated: Roblox's sentence, and the name that it recommends. Either may be empty. */
  deprecation?: { text: string; replacement: string };
}

const DEPRECATED = "**Deprecated:**";

const plain = (markdown: string): string =>
  markdown
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/\*\*|`/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** What the comment above a declaration says. */
export function commentOf(node: ts.Node, name: string): Comment {
  const written = /\/\*\*((?:(?!\/\*\*).)*?)\*\/\s*$/s.exec(node.getFullText().slice(0, node.getLeadingTriviaWidth()));
  const text = (written?.[1] ?? "").replace(/^[ \t]*\* ?/gm, "");
  const paragraphs = text.split(/\n\s*\n|\n(?=@)/).map((paragraph) => paragraph.trim());
  const summary = plain(
    paragraphs.find((paragraph) => /^(?!- \*\*|\*\*Deprecated|\[Creator Hub|@)./.test(paragraph)) ?? "",
  );
  const tags = /\*\*Tags\*\*: (.*)/.exec(text)?.[1]?.trim().split(", ") ?? [];
  const tag = /@deprecated *(.*)/.exec(text);
  if (!tag) return { summary, tags };
  const advice =
    paragraphs.find((paragraph) => paragraph.startsWith(DEPRECATED))?.slice(DEPRECATED.length) ?? tag[1] ?? "";
  const recommended =
    /(?:superseded by|in favor of|replaced (?:by|with)|[Uu]se)(?: the)?(?: new)?\s+`([\w.:]+)(?:\(\))?`/;
  const replacement = recommended.exec(advice)?.[1] ?? /^[\w.:]+$/.exec(tag[1]?.trim() ?? "")?.[0] ?? "";
  return { summary, tags, deprecation: { text: plain(advice), replacement: replacement === name ? "" : replacement } };
}
