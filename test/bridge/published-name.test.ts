import { expect } from "vitest";
import { test } from "./fixture.ts";
import { until } from "./rig.ts";

test("published places that Studio calls Place1 go by their names on Roblox, and by Studio's name as before", async ({
  rig,
}) => {
  const { call } = await rig.join();
  await rig.open({ placeId: 11, publishedName: "Obby ✨" });
  await rig.open({ placeId: 22, publishedName: "Tycoon" });
  const idOf = async (studio) => (await call("get_place_info", { studio })).json?.placeId;
  await until(async () => (await idOf("Obby ✨")) === 11 && (await idOf("Tycoon")) === 22);
  const { error } = await call("get_place_info", { studio: "Place1" });
  for (const words of ["2 Studio windows", "Obby ✨", "Tycoon"]) expect(error).toContain(words);

  // Roblox does not tell this one's name.
  const third = await rig.open({ placeId: 33, name: "Tycoon" });
  await rig.windows(3);
  expect(await idOf("Tycoon")).toBe(33);
  expect(third.output()).toEqual([]);
});
