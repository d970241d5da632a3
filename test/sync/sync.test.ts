import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { startRig, useRig } from "../cloud/rig.ts";
import { sees, server } from "../plugin/dock/user.ts";

const rig = useRig({ studio: {} });
const ROOT = "game.ServerScriptService";
const quote = (text) => `"${[...Buffer.from(text)].map((byte) => `\\${byte}`).join("")}"`;
const find = (names) => ROOT + names.map((name) => `:FindFirstChild(${quote(name)})`).join("");

const attempt = (action, args) => rig.call("sync_scripts", { action, directory: "src", root: ROOT, ...args });
const sync = (action, args) => rig.ok("sync_scripts", { action, directory: "src", root: ROOT, ...args });
const make = (className, name, source, above = []) =>
  rig.studio.eval(`
    local one = Instance.new("${className}")
    one.Name = ${quote(name)}
    ${source === undefined ? "" : `one.Source = ${quote(source)}`}
    one.Parent = ${find(above)}`);
const edit = (name, source) => rig.studio.eval(`${find([name])}.Source = ${quote(source)}`);
const sourceOf = (...names) => rig.studio.eval(`local one = ${find(names)} return one and one.Source or false`);

async function reloadPlugin() {
  const ids = async () => (await rig.ok("get_status", {})).windows.map(({ id }) => id);
  const [old] = await ids();
  rig.studio.reloadPlugin();
  await vi.waitFor(async () => expect(await ids()).toEqual([expect.not.stringMatching(old)]), { timeout: 20_000 });
}

async function clear() {
  rmSync(rig.path("src"), { recursive: true, force: true });
  await rig.studio.eval(`${ROOT}:ClearAllChildren()`);
}
beforeEach(clear);

async function exported(...names) {
  for (const name of names) await make("ModuleScript", name, `return "${name}"\n`);
  await sync("export");
}

describe("files", () => {
  test("are named as Rojo does, and follow a script that gains children", async () => {
    await make("Script", "Main", "-- main");
    await make("Folder", "Lib");
    await make("LocalScript", "Hud", "-- hud", ["Lib"]);
    await sync("export", { root: "game" });
    expect(rig.scripts("src")).toEqual({
      "ServerScriptService/Main.server.luau": "-- main",
      "ServerScriptService/Lib/Hud.client.luau": "-- hud",
    });
    await make("ModuleScript", "Util", "-- util", ["Main"]);
    await sync("export", { root: null });
    expect(rig.scripts("src/ServerScriptService")).toEqual({
      "Main/init.server.luau": "-- main",
      "Main/Util.luau": "-- util",
      "Lib/Hud.client.luau": "-- hud",
    });
    expect(await sync("status", { root: null })).toEqual({ directory: rig.path("src"), root: "game", unchanged: 3 });
  });

  test("never trust an instance's name, and lead back to the same scripts", async () => {
    const names = [
      "..",
      "../../up",
      "a\\b",
      "CON",
      "init",
      "Door",
      "door",
      "x.server",
      "",
      'q"\n',
      "é😀",
      "%41",
      "A~2",
    ];
    await exported(...names);
    const files = rig.scripts("src");
    expect(Object.keys(files)).toEqual(
      expect.arrayContaining(["%2E%2E.luau", "%43ON.luau", "Door.luau", "%64oor.luau"]),
    );
    expect(readdirSync(rig.path("src"))).toHaveLength(names.length + 1);
    expect(readdirSync(rig.path("."))).toEqual(["src"]);
    for (const [file, text] of Object.entries(files)) rig.write(`src/${file}`, `${text}-- edited`);
    await sync("import");
    for (const name of names) expect(await sourceOf(name)).toBe(`return "${name}"\n-- edited`);

    await rig.studio.eval(`${ROOT}:ClearAllChildren()`);
    rmSync(rig.path("src/.nikmcp-sync.json"));
    await sync("import");
    for (const name of names) expect(await sourceOf(name)).toBe(`return "${name}"\n-- edited`);
  });

  test("of scripts with the same path stay with their scripts, also after the plugin reloads", async () => {
    for (const text of ["-- a", "-- b", "-- same", "-- same"]) await make("Script", "Lamp", text);
    await sync("export");
    const fileWith = (text) => Object.entries(rig.scripts("src")).find(([, found]) => found === text)[0];
    const texts = () =>
      rig.studio.eval(`local all = "" for _, one in ${ROOT}:GetChildren() do all ..= one.Source end return all`);
    await rig.studio.eval(`${ROOT}:GetChildren()[1]:Destroy()`);
    await reloadPlugin();
    rig.write(`src/${fileWith("-- b")}`, "-- B");
    expect((await sync("import")).deletedInStudio).toEqual([fileWith("-- a")]);
    expect(await texts()).toBe("-- B-- same-- same");

    rig.write(`src/${fileWith("-- same")}`, "-- which?");
    expect((await sync("status")).changedOnDisk).toHaveLength(1);
    await reloadPlugin();
    expect((await attempt("import")).error).toContain("Other scripts have the same path");
  });

  test("are never imported into a copy of their script, not even after an export", async () => {
    await make("Folder", "Door");
    await make("Script", "Open", "-- first", ["Door"]);
    await sync("export");
    rig.write("src/Door/Open.server.luau", "-- from disk");
    await rig.studio.eval(`local door = ${ROOT}.Door door:Clone().Parent = door.Parent door.Open.Source = "-- edited"`);
    const before = rig.studio.snapshot();
    for (const _ of ["before", "after"]) {
      expect((await attempt("import")).error).toContain("Other scripts have the same path");
      await sync("export");
    }
    expect(rig.studio.snapshot()).toEqual(before);
    expect(Object.values(rig.scripts("src")).sort()).toEqual(["-- edited", "-- from disk"]);
  });

  test("of a deleted script are not handed to a new one with the same path", async () => {
    for (const text of ["-- a", "-- b"]) await make("Script", "Lamp", text);
    await sync("export");
    await rig.studio.eval(`${ROOT}:GetChildren()[2]:Destroy()`);
    await make("Script", "Lamp", "-- c");
    expect((await sync("export")).deletedInStudio).toHaveLength(1);
    expect(Object.values(rig.scripts("src")).sort()).toEqual(["-- a", "-- b", "-- c"]);
  });

  test("for a second script with one path make none", async () => {
    rig.write("src/A.luau", "");
    rig.write("src/A~2.luau", "-- second");
    expect(await sync("import")).toMatchObject({ imported: ["A.luau"], skipped: [{ file: "A~2.luau" }] });
    expect(await sourceOf("A")).toBe("");
  });

  test("that are new become scripts and folders, in one undo step", async () => {
    rig.write("src/Shop/init.server.lua", "-- shop");
    rig.write("src/Shop/Data/Prices.luau", "return {");
    rig.write("src/README.md", "not a script");
    const { imported, syntaxErrors } = await sync("import");
    expect(imported).toHaveLength(2);
    expect(syntaxErrors).toEqual([expect.stringContaining("Shop.Data.Prices:1")]);
    expect(await rig.studio.eval(`return ${ROOT}.Shop.ClassName .. ${ROOT}.Shop.Data.ClassName`)).toBe("ScriptFolder");
    await rig.ok("undo", {});
    expect(await sourceOf("Shop")).toBe(false);
  });

  test("that bring nothing new make an undo step that takes nothing back", async () => {
    rig.write("src/A.luau", "-- a");
    await sync("import");
    await sync("import");
    await rig.ok("undo", {});
    expect(await sourceOf("A")).toBe("-- a");
  });

  test("are counted, not named, past the first fifty", async () => {
    await rig.studio.eval(`for n = 1, 53 do Instance.new("Script", ${ROOT}).Name = "S" .. n end`);
    expect((await sync("export")).exported.slice(50)).toEqual(["and 3 more"]);
    expect(Object.keys(rig.scripts("src"))).toHaveLength(53);
  });

  test("that are read-only are neither replaced nor deleted", async () => {
    await exported("A", "B", "C");
    for (const name of ["A", "B"]) chmodSync(rig.path(`src/${name}.luau`), 0o444);
    for (const name of ["A", "C"]) await edit(name, "-- newer");
    await rig.studio.eval(`${ROOT}.B:Destroy()`);
    const { json, error } = await attempt("export", { force: ["B.luau"] });
    const why = expect.stringContaining("is read-only");
    expect([json.failed, error]).toMatchObject([
      [
        { file: "A.luau", why },
        { file: "B.luau", why },
      ],
      expect.any(String),
    ]);
    expect(rig.scripts("src")).toEqual({ "A.luau": 'return "A"\n', "B.luau": 'return "B"\n', "C.luau": "-- newer" });
  });

  test("outside the workspace are refused, and links are not followed", async () => {
    const outside = join(rig.home, "outside");
    mkdirSync(outside);
    mkdirSync(rig.path("src"));
    symlinkSync(outside, rig.path("src/Lib"));
    symlinkSync(join(outside, "new.luau"), rig.path("src/Linked.luau"));
    await make("Folder", "Lib");
    await make("ModuleScript", "Inner", "-- inner", ["Lib"]);
    await make("ModuleScript", "Linked", "-- linked");
    expect((await attempt("export", { directory: "../outside" })).error).toContain("is outside the workspace");
    expect((await attempt("export", { directory: "src/Lib" })).error).toContain("through a link");
    expect(await sync("export")).toMatchObject({ exported: [], skipped: { length: 4 } });
    expect(readdirSync(outside)).toEqual([]);
  });
});

describe("a file as editors save it", () => {
  const TEXT = '-- Zoë’s café 😀\nreturn "ñ"';
  const crlf = TEXT.replaceAll("\n", "\r\n");

  test.each([
    ["CRLF", crlf],
    ["a BOM", `\uFEFF${TEXT}`],
    ["both", `\uFEFF${crlf}`],
  ])("with %s is unchanged, and once edited arrives clean", async (_, saved) => {
    await make("ModuleScript", "A", TEXT);
    await sync("export");
    rig.write("src/A.luau", saved);
    expect(await sync("import")).toMatchObject({ unchanged: 1, imported: [] });
    rig.write("src/A.luau", `${saved}\r\n-- ü`);
    await sync("import");
    expect(await sourceOf("A")).toBe(`${TEXT}\n-- ü`);
  });

  test.each([
    ["Windows-1252", Buffer.from("-- café", "latin1")],
    ["UTF-16", Buffer.from("\uFEFF-- cafe", "utf16le")],
  ])("in %s stops the import, and is not overwritten", async (_, bytes) => {
    await exported("A");
    rig.write("src/A.luau", bytes);
    expect((await attempt("import")).error).toMatch(/A\.luau: .*Save it as UTF-8/);
    await edit("A", "-- newer");
    await sync("export");
    expect(rig.read("src/A.luau")).toBe(bytes.toString());
  });
});

describe("changes", () => {
  test("on both sides are a conflict, which stops the import until force settles it", async () => {
    await exported("A", "B", "C");
    for (const name of ["A", "B", "C"]) rig.write(`src/${name}.luau`, "-- disk");
    for (const name of ["A", "B"]) await edit(name, "-- studio");
    expect((await sync("export")).conflicts).toMatchObject([{ file: "A.luau" }, { file: "B.luau" }]);
    expect((await attempt("import", { force: ["A.luau"] })).error).toContain("B.luau: It was changed on both sides");
    expect([await sourceOf("A"), await sourceOf("C")]).toEqual(["-- studio", 'return "C"\n']);
    expect((await attempt("export", { force: ["B.lua"] })).error).toContain('Did you mean "B.luau"?');
    await sync("export", { force: ["B.luau"] });
    await sync("import", { force: ["A.luau"] });
    expect(rig.scripts("src")).toEqual({ "A.luau": "-- disk", "B.luau": "-- studio", "C.luau": "-- disk" });
    expect((await sync("status")).unchanged).toBe(3);
  });

  test("that delete are carried out only by force, and never take children along", async () => {
    await exported("A", "B", "C");
    await make("Part", "Child", undefined, ["C"]);
    await rig.studio.eval(`${ROOT}.A:Destroy()`);
    for (const name of ["B", "C"]) rmSync(rig.path(`src/${name}.luau`));
    const waiting = { deletedInStudio: ["A.luau"], deletedOnDisk: ["B.luau", "C.luau"] };
    for (const action of ["export", "import", "status"]) expect(await sync(action)).toMatchObject(waiting);
    expect((await attempt("import", { force: ["C.luau"] })).error).toContain("would delete its children");
    await sync("import", { force: ["B.luau"] });
    await sync("export", { force: ["A.luau", "C.luau"] });
    expect(await sourceOf("B")).toBe(false);
    expect(Object.keys(rig.scripts("src"))).toEqual(["C.luau"]);
  });

  test("are not imported at all if Studio refuses one", async () => {
    await exported("A");
    await make("Part", "Z");
    rig.write("src/A.luau", "-- edited");
    rig.write("src/Z.luau", "-- in the way of a part");
    const [before, state] = [rig.studio.snapshot(), rig.read("src/.nikmcp-sync.json")];
    expect((await attempt("import")).error).toMatch(/^Z\.luau: .* Nothing was changed/);
    expect([rig.studio.snapshot(), rig.read("src/.nikmcp-sync.json")]).toEqual([before, state]);
  });

  test("from disk survive an import that Studio has lost", async () => {
    await exported("A");
    rig.write("src/A.luau", "-- an hour's work");
    await sync("import");
    await rig.ok("undo", {});
    expect((await sync("export")).conflicts).toMatchObject([{ why: expect.stringContaining("undone") }]);
    expect(rig.read("src/A.luau")).toBe("-- an hour's work");
  });

  test("from disk survive that too when an export came between", async () => {
    await exported("A");
    rig.write("src/A.luau", "-- an hour's work");
    await sync("import");
    await edit("A", "-- an hour's work, tweaked");
    await sync("export");
    for (const earlier of ["-- an hour's work", 'return "A"\n']) {
      await edit("A", earlier);
      expect((await sync("export")).conflicts).toMatchObject([{ why: expect.stringContaining("not saved") }]);
    }
    expect(rig.read("src/A.luau")).toBe("-- an hour's work, tweaked");
  });

  test("from Studio survive a file that lost its export, but an edit on disk can be taken back there", async () => {
    await exported("A", "B");
    rig.write("src/B.luau", "-- tried");
    await sync("import");
    await edit("A", "-- an hour's work");
    await sync("export");
    for (const name of ["A", "B"]) rig.write(`src/${name}.luau`, `return "${name}"\n`);
    expect(await sync("status")).toMatchObject({ conflicts: [{ file: "A.luau" }], changedOnDisk: ["B.luau"] });
  });

  test("that force overwrites are kept, and copies go after 30 days", async () => {
    const old = join(rig.home, "overwritten/2001-01-01T00-00-00-abcdef");
    mkdirSync(old, { recursive: true });
    await exported("A", "B");
    for (const name of ["A", "B"]) rig.write(`src/${name}.luau`, "-- disk");
    for (const name of ["A", "B"]) await edit(name, "-- studio");
    const replies = [await sync("export", { force: ["A.luau"] }), await sync("import", { force: ["B.luau"] })];
    const kept = replies.map(({ overwrittenKeptIn: [copy] }) => readFileSync(copy, "utf8"));
    expect([...kept, existsSync(old)]).toEqual(["-- disk", "-- studio", false]);
  });

  test("that delete over a thousand scripts are one import", async () => {
    await rig.studio.eval(`for n = 1, 1100 do Instance.new("ModuleScript", ${ROOT}).Name = "S" .. n end`);
    await sync("export");
    const force = Object.keys(rig.scripts("src"));
    for (const file of force) rmSync(rig.path(`src/${file}`));
    await attempt("import", { force });
    expect(await rig.studio.eval(`return #${ROOT}:GetChildren()`)).toBe(0);
  });

  test("in any order, on either side, never lose a text", async () => {
    const name = fc.constantFrom("A", "B");
    const step = fc.oneof(
      {
        arbitrary: fc.record({ side: fc.constantFrom("studio", "disk"), name, deletes: fc.constant(false) }),
        weight: 4,
      },
      {
        arbitrary: fc.record({ side: fc.constantFrom("studio", "disk"), name, deletes: fc.constant(true) }),
        weight: 1,
      },
      { arbitrary: fc.record({ action: fc.constantFrom("export", "import") }), weight: 5 },
    );
    const read = {
      studio: sourceOf,
      disk: (one) => existsSync(rig.path(`src/${one}.luau`)) && rig.read(`src/${one}.luau`),
    };
    let carried = 0;
    const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 16 }), async (steps) => {
      await clear();
      // What somebody wrote and nobody has since written over or deleted, with its script and its side.
      const live = new Map();
      for (const [index, { side, name, deletes, action }] of steps.entries()) {
        if (action) {
          const { json, error } = await attempt(action);
          if (error) expect(error).toMatch(/^Nothing was imported|holds no \.luau/);
          else carried += json[`${action}ed`].length;
        } else {
          const old = await read[side](name);
          const text = `-- text ${index}`;
          live.delete(old);
          if (!deletes) live.set(text, [side, name]);
          if (side === "disk" && deletes) rmSync(rig.path(`src/${name}.luau`), { force: true });
          else if (side === "disk") rig.write(`src/${name}.luau`, text);
          else if (deletes) await rig.studio.eval(`local one = ${find([name])} if one then one:Destroy() end`);
          else await (old === false ? make("ModuleScript", name, text) : edit(name, text));
        }
        for (const [text, [home, one]] of live) expect(await read[home](one)).toBe(text);
      }
    });
    await fc.assert(property, { seed: 8, numRuns: 30 });
    expect(carried).toBeGreaterThan(30);
  });

  test("mixed with copies and an unsaved place, lose no text and reach no other script", async () => {
    const step = fc.record({
      kind: fc.constantFrom(..."export export export import import type type save save copy revert".split(" ")),
      pick: fc.nat(5),
    });
    const scripts = `${ROOT}:GetChildren()`;
    const inStudio = () =>
      rig.studio.eval(`local all = {} for i, one in ${scripts} do all[i] = one.Source end return all`);
    const put = (index, text) => rig.studio.eval(`${scripts}[${index + 1}].Source = "${text}"`);
    let carried = 0;
    const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 18 }), async (steps) => {
      await clear();
      rmSync(rig.path("../overwritten"), { recursive: true, force: true });
      mkdirSync(rig.path("../overwritten"));
      const hidden = new Set();
      await make("Script", "A", "-- first");
      await sync("export");
      /** For each script, the texts that it had at a sync. */
      const synced = [["-- first"]];
      /** The script that each file was last seen to agree with, and the texts that only a file has kept. */
      const [owners, orphans] = [new Map([["A.server.luau", [0]]]), new Set()];
      for (const [count, { kind, pick }] of steps.entries()) {
        const [texts, files] = [await inStudio(), rig.scripts("src")];
        const [index, file] = [pick % texts.length, Object.keys(files)[pick % Object.keys(files).length]];
        if (kind === "type") {
          await put(index, `-- typed ${count}`);
          // An edit hides that Studio went back, so from now on a kept copy will do.
          for (const text of synced[index]) hidden.add(text);
        }
        if (kind === "save") {
          orphans.delete(files[file]);
          orphans.add(`-- saved ${count}`);
          rig.write(`src/${file}`, `-- saved ${count}`);
        }
        if (kind === "copy") {
          await rig.studio.eval(`${scripts}[${index + 1}]:Clone().Parent = ${ROOT}`);
          synced.push([]);
        }
        if (kind === "revert" && synced[index].length > 1 && texts.length === 1) {
          await put(index, synced[index][pick % (synced[index].length - 1)]);
          if (files[file] === texts[index]) orphans.add(files[file]);
        }
        if (kind !== "export" && kind !== "import") continue;

        const { error } = await attempt(kind);
        if (error) expect(error).toMatch(/^Nothing was imported/);
        const [textsNow, filesNow] = [await inStudio(), rig.scripts("src")];
        const copies = Object.values(rig.scripts("../overwritten"));
        for (const text of orphans)
          expect([...Object.values(filesNow), ...(hidden.has(text) ? copies : [])]).toContain(text);
        for (const [at, text] of textsNow.entries()) {
          if (text === texts[at]) continue;
          carried += 1;
          expect(synced[at]).toContain(texts[at]);
          expect(owners.get(Object.keys(files).find((name) => files[name] === text))).toContain(at);
        }
        for (const [name, text] of error ? [] : Object.entries(filesNow)) {
          const holders = [...textsNow.keys()].filter((at) => textsNow[at] === text);
          if (holders.length === 0) continue;
          owners.set(name, holders);
          orphans.delete(text);
          for (const at of holders) if (synced[at].at(-1) !== text) synced[at].push(text);
        }
      }
    });
    await fc.assert(property, { seed: 8, numRuns: 20, endOnFailure: true });
    expect(carried).toBeGreaterThan(5);
  });
});

describe("the state", () => {
  test("ties the directory to its root", async () => {
    await exported("A");
    expect((await attempt("export", { root: "Workspace" })).error).toContain("is synced with ServerScriptService");
  });

  test("tells its root from another with the same path", async () => {
    for (const _ of [1, 2]) await make("Script", "Door", "");
    const roots = (await rig.call("get_descendants", { path: ROOT })).text.match(/Door@k\w+/g);
    await sync("export", { root: `${ROOT}.${roots[0]}` });
    expect((await attempt("export", { root: `${ROOT}.${roots[1]}` })).error).toContain("is synced with");
  });

  test("is changed by one server at a time", async () => {
    const settings = new Map([["NikMCP_Settings", { format: 1, confirmDestructive: true }]]);
    const first = await startRig({ studio: { settings } });
    onTestFinished(first.close);
    const second = await server({ port: first.port, home: first.home, args: ["--workspace", first.path(".")] });
    const exporting = { action: "export", directory: "src", root: ROOT };
    await first.studio.eval(`Instance.new("ModuleScript", ${ROOT}).Name = "A"`);
    await first.ok("sync_scripts", exporting);
    await first.studio.eval(`${ROOT}.A.Source = "-- newer"`);
    const waiting = first.call("sync_scripts", exporting);
    await sees(first.studio, "Allow sync_scripts?");

    const { error } = await second.client.call("sync_scripts", { ...exporting, action: "import" });
    expect(error).toContain("Another nikmcp is syncing");
    expect((await second.client.ok("sync_scripts", { ...exporting, action: "status" })).json.unchanged).toBe(0);
    first.studio.click("Deny");
    await waiting;
    await second.client.ok("sync_scripts", { ...exporting, action: "import" });
  });

  test("of a first export is written by one server at a time", async () => {
    const second = await server({ port: rig.port, home: rig.home, args: ["--workspace", rig.path(".")] });
    await rig.studio.eval(`for n = 1, 200 do Instance.new("Script", ${ROOT}).Name = "S" .. n end`);
    const exporting = { action: "export", directory: "src", root: ROOT };
    const replies = await Promise.all([rig, second.client].map((one) => one.call("sync_scripts", exporting)));
    for (const { error = "Another nikmcp" } of replies) expect(error).toContain("Another nikmcp");
    expect(JSON.parse(rig.read("src/.nikmcp-sync.json")).scripts).toHaveLength(200);
  });

  test("has a lock that does not cut a server's orderly end short", async () => {
    const { client, pid } = await server({ port: rig.port, home: rig.home, args: ["--workspace", rig.path(".")] });
    await client.ok("sync_scripts", { action: "export", directory: "src", root: ROOT });
    const cutOff = Promise.allSettled([client.call("run_playtest", { mode: "run", serverCode: "task.wait(600)" })]);
    const playing = () => expect.poll(() => rig.studio.stats().models.includes("server"), { timeout: 20_000 });
    await playing().toBe(true);
    process.kill(pid, "SIGTERM");
    await cutOff;
    await playing().toBe(false);
  });

  test("is not locked for good by a server that was killed", async () => {
    const lock = rig.path("src/.nikmcp-sync.lock");
    mkdirSync(lock, { recursive: true });
    utimesSync(lock, 0, 0);
    await exported("A");
    expect(readdirSync(rig.path("src")).sort()).toEqual([".nikmcp-sync.json", "A.luau"]);
  });

  test("opens in its first format, and is refused when newer or damaged", async () => {
    await make("ModuleScript", "A", "-- newer");
    rig.write("src/A.luau", "");
    const scripts = [{ file: "A.luau", print: "e3b0c44298fc", path: "ServerScriptService.A" }];
    const store = (text) => rig.write("src/.nikmcp-sync.json", text);
    store(`\uFEFF${JSON.stringify({ version: 1, root: "ServerScriptService", placeId: 0, scripts })}\r\n`);
    expect((await sync("status")).changedInStudio).toEqual(["A.luau"]);
    store('{"version": 3}');
    expect((await attempt("export")).error).toContain("from a newer nikmcp");
    store("<<<<<<< HEAD");
    expect((await attempt("export")).error).toContain("is damaged");
    rmSync(rig.path("src/.nikmcp-sync.json"));
    expect((await sync("export")).conflicts).toHaveLength(1);
  });
});
