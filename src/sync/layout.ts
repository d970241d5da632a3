import { type Address, decodeName, encodeName, endingFor, folded } from "./names.ts";

/** Chooses files for scripts, beside what the directory holds already. */
export class Layout {
  /** Every file and folder, folded. */
  readonly #taken: Set<string>;
  /** The folder for each list of names, ending in a slash. */
  readonly #folders = new Map<string, string>([["[]", ""]]);

  constructor(folders: string[], others: string[]) {
    this.#taken = new Set([...folders, ...others].map(folded));
    for (const folder of folders) this.#folders.set(JSON.stringify(folder.split("/").map(decodeName)), `${folder}/`);
  }

  /** With `init`, the script is a folder that holds its text and its children, as in Rojo. */
  claim({ names, ordinal }: Address, className: string, init: boolean): string {
    const ending = endingFor(className, ordinal);
    if (init) return `${this.#folder(names)}init${ending}`;
    return this.#free(this.#folder(names.slice(0, -1)), names.at(-1) ?? "", ending);
  }

  /** The folder that exists, or has been chosen, for these names. */
  folderOf(names: string[]): string | undefined {
    return this.#folders.get(JSON.stringify(names))?.slice(0, -1);
  }

  #folder(names: string[]): string {
    const key = JSON.stringify(names);
    const folder = this.#folders.get(key) ?? `${this.#free(this.#folder(names.slice(0, -1)), names.at(-1) ?? "", "")}/`;
    this.#folders.set(key, folder);
    return folder;
  }

  #free(folder: string, name: string, ending: string): string {
    let path = folder + encodeName(name) + ending;
    for (let escaped = 1; this.#taken.has(folded(path)) && escaped <= name.length; escaped++) {
      path = folder + encodeName(name, escaped) + ending;
    }
    this.#taken.add(folded(path));
    return path;
  }
}
