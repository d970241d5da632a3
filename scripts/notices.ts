import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const notice = (title: string, text: string): string =>
  `${title}\n${"=".repeat(title.length)}\n\n${text.trim()}\n\n\n`;

function packageNotice(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!license) throw new Error(`${name} is in the bundle, but names no licence.`);
  const declared = `By ${author?.name ?? author ?? "its authors"}. The package holds no licence file; its terms are at https://spdx.org/licenses/${license}.html`;
  return notice(`${name} ${version} (${license})`, file ? readFileSync(join(folder, file), "utf8") : declared);
}

/** The plugin holds the runtime of the first, and facts about properties from the second. */
const IN_THE_PLUGIN = ["node_modules/roblox-ts", "node_modules/rbx-dom"];

/** The checker's table of Roblox's API is derived from this, and from rbx-dom. */
const IN_THE_API_TABLE = "node_modules/@rbxts/types";

const ROBLOX_REFERENCE = notice(
  "Roblox Engine API reference (CC-BY-4.0)",
  `The descriptions of classes, members, datatypes and enums are by Roblox Corporation, from
https://github.com/Roblox/creator-docs by way of @rbxts/types, under https://creativecommons.org/licenses/by/4.0/
They were shortened to their first paragraph, and their formatting and links were removed.`,
);

/** The licence of every package that has a part in the bundle. */
export function thirdPartyNotices(bundledFiles: string[]): string {
  const folders = bundledFiles.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notices = [...new Set([...folders, ...IN_THE_PLUGIN, IN_THE_API_TABLE])].sort().map(packageNotice);
  return `nikmcp contains the following software.\n\n\n${notices.join("")}${ROBLOX_REFERENCE}`;
}
