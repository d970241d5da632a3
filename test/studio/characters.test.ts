import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { playSmallGame } from "./small-game.ts";

const LIMBS = `local names = {} for _, child in character:GetChildren() do
  if child:IsA("BasePart") then table.insert(names, child.Name) end end return names`;

function placeFile(items) {
  const file = join(mkdtempSync(join(tmpdir(), "nikmcp-place-")), "place.rbxlx");
  writeFileSync(file, `<roblox version="4">${items}</roblox>`);
  return file;
}

test("a player spawns on a pad with limbs, an Animator, a ForceField and StarterPack's tools, and again after death", async () => {
  const { studio, server, client } = await playSmallGame(`
    add("SpawnLocation", workspace, { Position = Vector3.new(20, 0.5, 0), Size = Vector3.new(6, 1, 6), Duration = 600 })
    add("LocalScript", add("Tool", game.StarterPack, { Name = "Wand" }), { Source = "script.Parent:SetAttribute('Ran', true)" })
    game.StarterPlayer.CharacterWalkSpeed = 30
    Players.RespawnTime = 900`);
  expect(await client(LIMBS)).toHaveLength(16);
  expect(
    await client(`return { humanoid.RigType.Name, humanoid.Animator.ClassName, humanoid.WalkSpeed, root.Position,
      math.round((character.LeftFoot.Position.Y - character.LeftFoot.Size.Y / 2) * 100), character.Animate.walk.WalkAnim.ClassName }`),
  ).toEqual(["R15", "Animator", 30, "20, 4, 0", 100, "Animation"]);
  await client.until(`player.Backpack:FindFirstChild("Wand") and player.Backpack.Wand:GetAttribute("Ran")`);

  expect(await server("humanoid:TakeDamage(30) return humanoid.Health")).toBe(100);
  studio.advance(600);
  await server.until(`not character:FindFirstChild("ForceField")`);
  expect(await server("humanoid:TakeDamage(30) return humanoid.Health")).toBe(70);
  await server.until("humanoid.Health > 70");

  await server(
    `listen(humanoid, "Died") listen(player, "CharacterRemoving", "CharacterAdded") player.Backpack.Wand:Destroy()`,
  );
  await client("character:BreakJoints()");
  expect(await server.heard(1)).toEqual(["Died"]);
  studio.advance(900);
  expect(await server.heard(2)).toEqual(["CharacterRemoving Player1", "CharacterAdded Player1"]);
  expect(await client("return { humanoid.Health, #player.Backpack:GetChildren() }")).toEqual([100, 1]);
});

test.for([
  [
    "asks for it",
    `<Item class="StarterPlayer"><Properties><token name="GameSettingsAvatar">0</token></Properties></Item>`,
  ],
  [
    "is older than R15",
    `<Item class="Workspace"><Properties><double name="DistributedGameTime">0</double></Properties></Item>`,
  ],
])("the character is R6 in a place that %s", async ([, items]) => {
  const { client } = await playSmallGame("", { place: placeFile(items) });
  expect(await client(LIMBS)).toEqual([
    "HumanoidRootPart",
    "Torso",
    "Head",
    "Right Arm",
    "Left Arm",
    "Right Leg",
    "Left Leg",
  ]);
  expect(await client(`return character.Torso["Right Shoulder"].Part1.Name`)).toBe("Right Arm");
});

test("a StarterCharacter is used, at a pad of the player's team", async () => {
  const { server } = await playSmallGame(`
    local model = add("Model", game.StarterPlayer, { Name = "StarterCharacter" })
    model.PrimaryPart = add("Part", model, { Name = "HumanoidRootPart", Anchored = false })
    add("Part", model, { Name = "Tail", Anchored = false, Position = Vector3.new(0, 0, 3) })
    add("Humanoid", model)
    add("Team", game:GetService("Teams"), { Name = "Blue", TeamColor = BrickColor.Blue() })
    add("SpawnLocation", workspace, { Neutral = false, TeamColor = BrickColor.Red() })
    add("SpawnLocation", workspace, { Neutral = false, TeamColor = BrickColor.Blue(), Position = Vector3.new(50, 0, 0) })`);
  expect(await server(LIMBS)).toEqual(["HumanoidRootPart", "Tail"]);
  expect(
    await server("return { character.Tail.Position.X, character.Tail.Position.Z, player.Team.Name, player.TeamColor }"),
  ).toEqual([50, 3, "Blue", "Bright blue"]);
  await server(
    `listen(game.Teams.Blue, "PlayerRemoved") listen(Players, "PlayerRemoving") player.Neutral = true player:Kick()`,
  );
  expect(await server.heard(2)).toEqual([
    "PlayerRemoved Player1",
    "PlayerRemoving Player1 Enum.PlayerExitReason.CreatorKick",
  ]);
});

test("a character moves as one piece, and the server sees where its client takes it", async () => {
  const { server, client } = await playSmallGame();
  const WHERE = "return { math.round(root.Position.X), math.round(character.Head.Position.X) }";
  for (const [side, move, x] of [
    [server, "root.CFrame = CFrame.new(10, 3, 0)", 10],
    [server, "character:PivotTo(CFrame.new(20, 3, 0))", 20],
    [client, "root.CFrame = CFrame.new(30, 3, 0)", 30],
    [client, "character:SetPrimaryPartCFrame(CFrame.new(40, 3, 0))", 40],
    [client, "humanoid:MoveTo(Vector3.new(43.6, 3, 0)) humanoid.MoveToFinished:Wait()", 43],
  ]) {
    await side(move);
    expect([await server(WHERE), await client(WHERE)], move).toEqual([
      [x, x],
      [x, x],
    ]);
  }
  await client("_G.device:SendKey(true, Enum.KeyCode.W)");
  await server.until("root.Position.X > 44 or math.abs(root.Position.Z) > 1");
});

test("a jump goes up and lands, unless jumping is off", async () => {
  const { server, client } = await playSmallGame();
  const STATES = ["Jumping", "Freefall", "Landed", "Running"];
  await server(`humanoid.StateChanged:Connect(function(_, state) log(state.Name) end)
    root:GetPropertyChangedSignal("CFrame"):Connect(function() _G.top = math.max(_G.top or 0, root.Position.Y) end)`);
  await client("tap(Enum.KeyCode.Space)");
  expect(await server.heard(4)).toEqual(STATES);
  await server("humanoid.Jump = true");
  expect(await server.heard(4)).toEqual(STATES);
  expect(await server("return { _G.top > 8, math.round(root.Position.Y), humanoid.Jump }")).toEqual([true, 3, false]);
  await client(`humanoid:SetStateEnabled("Jumping", false) humanoid.Jump = true frames(3)`);
  expect(await server.heard()).toEqual([]);
});

test("an animation plays, loops and stops", async () => {
  const { studio, client } = await playSmallGame();
  await client(`_G.track = humanoid:LoadAnimation(add("Animation")) _G.track.Looped = true _G.track:Play(0, 1, 0.001)
    listen(_G.track, "DidLoop", "Stopped")`);
  expect(await client("return #humanoid.Animator:GetPlayingAnimationTracks()")).toBe(1);
  studio.advance(1000);
  expect(await client.heard(1)).toEqual(["DidLoop"]);
  await client("_G.track.Looped = false _G.track:AdjustSpeed(50)");
  expect(await client.heard(1)).toEqual(["Stopped"]);
  await expect(client(`add("Animator"):LoadAnimation(add("Animation"))`)).rejects.toThrow("Cannot load");
});
