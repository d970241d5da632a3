// The other end of `window.ts`. An error ends the process, which that reports.

import { openStudio } from "../../../test/studio/studio.ts";
import type { Costs } from "./window.ts";

const [plugin, port] = process.argv.slice(2);
let [longestHold, bytesBefore] = [0, 0];
const onStretch = (milliseconds: number): void => {
  longestHold = Math.max(longestHold, milliseconds);
};
const studio = await openStudio({ plugin, ports: [Number(port)], fps: 60, onStretch });

function takeCosts(): Costs {
  const held = longestHold;
  const { linkBytes } = studio.stats();
  const costs = { longestHold: held, linkBytes: linkBytes - bytesBefore };
  [longestHold, bytesBefore] = [0, linkBytes];
  return costs;
}

process.on("disconnect", () => process.exit());
process.on("message", async ({ code }: { code?: string }) => {
  process.send?.({ value: code === undefined ? takeCosts() : await studio.eval(code) });
});
process.send?.({});
