// Between instances' names and files' names. Escapes are `%XX`, so any file name reads back as exactly one name.

const SUFFIXES: Record<string, string> = { Script: ".server", LocalScript: ".client", ModuleScript: "" };
const MAX_FILE_NAME_BYTES = 255;

/** Where a script stands: its names from the root down, and which of the scripts with that path it is, counted from 1. */
export interface Address {
  names: string[];
  ordinal: number;
}

export const keyOf = ({ names, ordinal }: Address): string => JSON.stringify([...names, ordinal]);

const percent = (text: string): string => Buffer.from(text).toString("hex").toUpperCase().replace(/../g, "%$&");

/** What some file system forbids or changes, and what would read as one of our own marks. */
const UNSAFE = new RegExp(
  [
    /[<>:"/\\|?*\p{Cc}]|%(?=[0-9a-f]{2})|^%$/u,
    /^[. ]|[. ]$/,
    /^(?=(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9\xb9\xb2\xb3]) *(?:\.|$))./,
    /^i(?=nit$)|\.(?=(?:server|client|luau?)$)|~(?=\d+$)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);

/** With `escaped`, that many of the first characters are escaped as well, to part names that differ only in case. */
export function encodeName(name: string, escaped: number = 0): string {
  if (name === "") return "%";
  const characters = [...name];
  return percent(characters.slice(0, escaped).join("")) + characters.slice(escaped).join("").replace(UNSAFE, percent);
}

export function decodeName(spelling: string): string {
  if (spelling === "%") return "";
  return spelling.replace(/(?:%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
}

/** Names that Windows or macOS takes for the same. */
export const folded = (spelling: string): string => spelling.normalize("NFD").toUpperCase().toLowerCase();

export const fitsFileName = (name: string): boolean =>
  Buffer.byteLength(`${encodeName(name, 1)}~999.server.luau`) <= MAX_FILE_NAME_BYTES;

export const hasFileForm = (className: string): boolean => Object.hasOwn(SUFFIXES, className);

export const endingFor = (className: string, ordinal: number): string =>
  `${ordinal > 1 ? `~${ordinal}` : ""}${SUFFIXES[className]}.luau`;

/** The script that a file stands for, if it is a script's file. `file` is relative, with forward slashes. */
export function readFileName(file: string): (Address & { className: string; init: boolean }) | undefined {
  const folders = file.split("/");
  const parts = /^(.+?)(?:~([1-9]\d{0,5}))?(\.server|\.client)?\.luau?$/is.exec(folders.pop() ?? "");
  if (!parts) return undefined;
  const [, stem = "", ordinal = "1", suffix = ""] = parts;
  const init = stem === "init";
  const className = Object.keys(SUFFIXES).find((name) => SUFFIXES[name] === suffix.toLowerCase()) ?? "ModuleScript";
  return { names: (init ? folders : [...folders, stem]).map(decodeName), ordinal: Number(ordinal), className, init };
}
