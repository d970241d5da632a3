// A small obstacle course, as the calls that build it.

export const STAGES = 3;
export const CHECKPOINT_SPACING = 16;

const CHECKPOINTS = `local Players = game:GetService("Players")
local TweenService = game:GetService("TweenService")

Players.RespawnTime = 0.2
Players.PlayerAdded:Connect(function(player)
	local stats = Instance.new("Folder")
	stats.Name = "leaderstats"
	local stage = Instance.new("IntValue")
	stage.Name = "Stage"
	stage.Parent = stats
	stats.Parent = player
	local lives = 0
	player.CharacterAdded:Connect(function(character)
		local pad = workspace.Obby.Checkpoints:FindFirstChild("Checkpoint" .. stage.Value)
		if pad then character:PivotTo(pad.CFrame + Vector3.new(0, 2.5, 0)) end
		lives += 1
		print("life " .. lives)
	end)
end)

for _, pad in game:GetService("CollectionService"):GetTagged("Checkpoint") do
	pad.Touched:Connect(function(hit)
		local player = Players:GetPlayerFromCharacter(hit.Parent)
		if not player or hit.Parent.Humanoid:GetState() == Enum.HumanoidStateType.Dead then return end
		local stage = player.leaderstats.Stage
		if pad:GetAttribute("Stage") ~= stage.Value + 1 then return end
		stage.Value += 1
		local fade = TweenService:Create(pad, TweenInfo.new(0.1), { Transparency = 0.5 })
		fade.Completed:Once(function() print(pad.Name .. " faded") end)
		fade:Play()
	end)
end
`;

const LAVA = `for _, lava in game:GetService("CollectionService"):GetTagged("Lava") do
	lava.Touched:Connect(function(hit)
		local humanoid = hit.Parent:FindFirstChildWhichIsA("Humanoid")
		if humanoid then humanoid:TakeDamage(humanoid.MaxHealth) end
	end)
end
`;

const HUD = `local player = game:GetService("Players").LocalPlayer
local stage = player:WaitForChild("leaderstats"):WaitForChild("Stage")
local function show(value)
	script.Parent.Stage.Text = "Stage " .. value
end
script.Parent.Reset.Activated:Connect(function()
	player.Character.Humanoid:ChangeState(Enum.HumanoidStateType.Dead)
end)
stage.Changed:Connect(show)
show(stage.Value)
`;

type Fields = Record<string, unknown>;

const part = (name: string, Position: number[], Size: number[], more: Fields = {}): Fields => ({
  className: "Part",
  name,
  properties: { Anchored: true, Position, Size },
  ...more,
});

const folder = (name: string, children: Fields[]): Fields => ({ className: "Folder", name, children });

const numbered = (count: number, make: (n: number) => Fields): Fields[] =>
  Array.from({ length: count }, (_, index) => make(index + 1));

const course = folder("Obby", [
  {
    className: "SpawnLocation",
    name: "Start",
    // With a ForceField, lava would do no harm for the first seconds.
    properties: { Anchored: true, Position: [0, 0.5, 0], Size: [8, 1, 8], Duration: 0 },
  },
  folder(
    "Platforms",
    numbered(30, (n) => part(`Platform${n}`, [8 * n, 0.5, 0], [8, 1, 8])),
  ),
  folder(
    "Checkpoints",
    numbered(STAGES, (n) =>
      part(`Checkpoint${n}`, [CHECKPOINT_SPACING * n, 1.5, 0], [4, 1, 4], {
        attributes: { Stage: n },
        tags: ["Checkpoint"],
      }),
    ),
  ),
  part("Lava", [24, 1.5, 12], [6, 1, 6], { tags: ["Lava"] }),
]);

const hud = {
  className: "ScreenGui",
  name: "HUD",
  properties: { ResetOnSpawn: false },
  children: [
    { className: "TextLabel", name: "Stage", properties: { Size: [0, 200, 0, 50], Position: [0.5, 0, 0, 10] } },
    { className: "TextButton", name: "Reset", properties: { Size: [0, 100, 0, 40], Position: [0, 10, 0.5, 0] } },
  ],
};

/** For `batch`, in each of the spellings that agents give its calls. */
export const BUILD: Fields[] = [
  { tool: "create_instance", arguments: { ...course, parentPath: "Workspace" } },
  { tool: "create_instance", args: { ...hud, parent: "StarterGui" } },
  { name: "write_script", arguments: { path: "ServerScriptService.Checkpoints", source: CHECKPOINTS } },
  { name: "write_script", input: { path: "ServerScriptService.Lava", source: LAVA } },
  { tool: "write_script", params: { path: "StarterGui.HUD.Update", className: "LocalScript", source: HUD } },
];
