// An audit of a place with many instances.

import { FRAME_MS, inSession, medianOf, ms, percentile, type Row, timed, times } from "./measure.ts";

/**
 * Houses of ten instances, each with a loose part, a welded one, a duplicate and an attribute. One in 100 has a script.
 * There is no spawn, since the simulator's rays try every part.
 */
const addHouses = (count: number): string => `
  for districtIndex = 1, ${count / 1000} do
    local district = Instance.new("Folder")
    district.Name = "District" .. districtIndex
    for houseIndex = 1, 100 do
      local house, parts = Instance.new("Model"), {}
      house.Name = "House" .. houseIndex
      house:SetAttribute("Price", 1000 + houseIndex)
      for index = 1, 8 do
        local part = Instance.new("Part")
        part.Anchored, part.Position = index > 2, Vector3.new(districtIndex * 10, math.min(index, 7), houseIndex * 10)
        parts[index], part.Parent = part, house
      end
      local last = Instance.new(if houseIndex == 1 then "Script" else "WeldConstraint")
      if houseIndex == 1 then last.Source = "print(script.Parent.Name)" else last.Part0, last.Part1 = parts[2], parts[3] end
      last.Parent, house.Parent = house, district
    end
    district.Parent = workspace
  end`;

function costAt(instances: number): Promise<{ milliseconds: number; stretches: number[] }> {
  const stretches: number[] = [];
  return inSession(
    { studio: { fps: 60, onStretch: (length) => stretches.push(length) } },
    async ({ client, studio }) => {
      await studio.eval(addHouses(instances));
      stretches.length = 0;
      const milliseconds = await medianOf(3, () =>
        timed(async () => {
          const { text } = await client.ok("audit_place");
          if (!text.includes(`in ${instances * 0.8 + 1} parts`))
            throw new Error(`audit_place missed parts: ${text.slice(0, 600)}`);
        }),
      );
      // The shortest are frames in which the plugin had nothing to do, and would flatter the percentile.
      return { milliseconds, stretches: stretches.filter((one) => one > 1) };
    },
  );
}

export async function audit(): Promise<Row[]> {
  const [small, large] = [await costAt(10_000), await costAt(100_000)];
  const longest = Math.max(...large.stretches);
  return [
    {
      what: "`audit_place` at 100,000 instances",
      measured: ms(large.milliseconds),
      baseline: `at 10,000: ${ms(small.milliseconds)}`,
      result: times(large.milliseconds / small.milliseconds),
      target: "at most 15×",
      met: large.milliseconds <= 15 * small.milliseconds,
    },
    {
      what: "the longest stretch in which it holds Studio's thread",
      measured: ms(longest),
      baseline: `two frames: ${ms(2 * FRAME_MS)}`,
      result: `99th percentile of ${large.stretches.length.toLocaleString("en-US")}: ${ms(percentile(large.stretches, 0.99))}`,
      target: "at most two frames",
      met: longest <= 2 * FRAME_MS,
    },
  ];
}
