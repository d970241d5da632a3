// What the plugin assumes of Studio's hidden services, and of values that the reference says little about.

import { readValues } from "../values/read.ts";
import type { EngineCheck, Lab } from "./lab.ts";

/** Services in which the engine keeps instances of its own. */
const WITH_STATE = ["ControllerService", "InsertService", "MemStorageService", "VisualizationModeService"];

const set = (lab: Lab, name: string, values: Record<string, unknown>): Promise<unknown> =>
  lab.ask("change", { changes: [{ op: "set", path: `${lab.scratch}.${name}`, properties: readValues(values) }] });

export const PLACE_CHECKS: EngineCheck[] = [
  {
    name: "services: the engine's own state is not taken for the user's work",
    expected: ["none"],
    async observe(lab) {
      const { classNames } = await lab.ask("walk", { root: "game", maxDepth: 1 });
      return classNames.filter((className) => WITH_STATE.includes(className)).join() || "none";
    },
  },
  {
    name: "values: a property that is closed to plugins is not offered to them",
    expected: ["true"],
    async observe(lab) {
      const args = { paths: ["Workspace"], properties: ["StreamingMinRadius"], tolerant: true };
      return (await lab.ask("read", args))[0]?.problem?.kind === "protected";
    },
  },
  {
    name: "values: undo takes a model's scale back exactly",
    expected: ["true,true"],
    async observe(lab) {
      await lab.luau(`local model = Instance.new("Model") model.Name = "Scaled"
        Instance.new("Part", model).Size = Vector3.new(1, 2, 3) model.Parent = scratch`);
      const isAsMade = "scratch.Scaled:GetScale() == 1 and scratch.Scaled.Part.Size == Vector3.new(1, 2, 3)";
      await set(lab, "Scaled", { Scale: 0.3 });
      const changed = await lab.luau(`return not (${isAsMade})`);
      await lab.ask("history", { direction: "undo", force: false });
      return [changed, await lab.luau(`return ${isAsMade}`)];
    },
  },
  {
    name: "values: ApplyMesh takes an empty mesh, and leaves the part's size",
    expected: ["true"],
    async observe(lab) {
      await lab.luau(`Instance.new("MeshPart", scratch).Size = Vector3.new(1, 2, 3)`);
      await set(lab, "MeshPart", { MeshId: "" });
      return lab.luau("return scratch.MeshPart.Size == Vector3.new(1, 2, 3)");
    },
  },
  {
    name: "values: a model file keeps a pivot, a scale and an enum attribute",
    expected: ["5,2,E"],
    observe: (lab) =>
      lab.luau(`local model, files = Instance.new("Model"), game:GetService("SerializationService")
        Instance.new("Part", model)
        model.WorldPivot = CFrame.new(5, 6, 7)
        model:ScaleTo(2)
        model:SetAttribute("Key", Enum.KeyCode.E)
        local copy = files:DeserializeInstancesAsync(files:SerializeInstancesAsync({ model }))[1]
        return string.format("%g,%g,%s", copy.WorldPivot.X, copy:GetScale(), copy:GetAttribute("Key").Name)`),
  },
  {
    name: "checkpoints: a comparison sees each change, and a restore brings back what was destroyed",
    expected: ["3,0,true"],
    async observe(lab) {
      await lab.luau(`local model = Instance.new("Model")
        local part = Instance.new("Part", model)
        part.Size, part.Color = Vector3.new(1, 2, 3), Color3.new(1, 0, 0)
        Instance.new("ModuleScript", model).Source = "return 1"
        model.Name, model.Parent = "Kept", scratch
        Instance.new("ObjectValue", model).Value = part`);
      const { id: checkpoint } = await lab.ask("createCheckpoint", { name: "doctor", root: `${lab.scratch}.Kept` });
      await lab.luau(`scratch.Kept.Part:Destroy()
        scratch.Kept.ModuleScript.Source = "return 2"
        Instance.new("Folder", scratch.Kept)`);
      const { total } = await lab.ask("compareCheckpoint", { checkpoint });
      const { left } = await lab.ask("restoreCheckpoint", { checkpoint, force: true });
      const isBack = await lab.luau(`local model = scratch.Kept
        return model.Part.Size == Vector3.new(1, 2, 3) and model:FindFirstChildOfClass("ObjectValue").Value == model.Part
          and model.ModuleScript.Source == "return 1" and not model:FindFirstChild("Folder")`);
      return [total, left.total, isBack];
    },
  },
  {
    name: "checkpoints: the same terrain is saved as the same bytes",
    expected: ["true"],
    observe: (lab) =>
      lab.luau(`local function saved()
          local region = workspace.Terrain:CopyRegion(workspace.Terrain.MaxExtents)
          return buffer.tostring(game:GetService("SerializationService"):SerializeInstancesAsync({ region }))
        end
        return saved() == saved()`),
  },
];
