import { expect, test } from "vitest";
import { EVERYWHERE, INSTEAD, SPELLINGS } from "../../src/tools/input/spellings.ts";
import { invocationOf } from "../../src/tools/registry.ts";

const [A, B] = ["Workspace.A", "Workspace.B"];
const at = { instancePath: A };
const path = { path: A };
const edits = [{ oldText: "a", newText: "b" }];
const part = { className: "Part", parentPath: A };
const undo = { calls: [{ tool: "undo", arguments: {} }] };

/** A call as others spell it, and then as we do. */
// biome-ignore format: one call a line
const SAME = [
  ["batch", { calls: [{ name: "undo", args: {} }] }, "batch", undo],
  ["batch", { calls: [{ tool: "undo", params: {} }] }, "batch", undo],
  ["batch", { calls: [{ tool: "undo", input: {} }] }, "batch", undo],
  ["undo", { count: 1 }, "undo", {}],
  ["redo", { count: "1" }, "redo", {}],
  ["edit_script", { ...at, old_string: "a", new_string: "b" }, "edit_script", { ...path, edits }],
  ["edit_script", { ...path, edits: [{ oldString: "a", newString: "b", replace_all: true }] }, "edit_script", { ...path, edits: [{ ...edits[0], replaceAll: true }] }],
  ["search_files", { query: "x" }, "search_instances", { query: "x" }],
  ["search_files", { query: "Script", searchType: "type" }, "search_instances", { className: "Script" }],
  ["search_files", { query: "x", searchType: "content" }, "grep_scripts", { pattern: "x", caseSensitive: false }],
  ["search_objects", { query: "Part", searchType: "class", propertyName: "Size" }, "search_instances", { className: "Part" }],
  ["search_objects", { query: "x", searchType: "property", propertyName: "Name" }, "search_by_property", { property: "Name", value: "x" }],
  ["search_instances", { name: "x", path: A, maxResults: 3 }, "search_instances", { query: "x", root: A, limit: 3 }],
  ["search_instances", at, "search_instances", { root: A }],
  ["get_services", { serviceName: "Lighting" }, "get_instance_tree", { path: "Lighting", maxDepth: 1 }],
  ["get_instance_tree", { depth: 2 }, "get_instance_tree", { maxDepth: 2 }],
  ["get_instance_properties", { ...at, excludeSource: true }, "get_properties", path],
  ["get_properties", { ...path, properties: ["Size"], target: "server" }, "get_properties", { ...path, propertyNames: ["Size"], context: "server" }],
  ["get_instance_children", at, "get_descendants", { ...path, maxDepth: 1 }],
  ["get_project_structure", { scriptsOnly: true, path: A, maxDepth: 2 }, "get_file_tree", { root: A }],
  ["get_project_structure", { path: A, maxDepth: 2 }, "get_instance_tree", { ...path, maxDepth: 2 }],
  ["get_descendants", { ...at, classFilter: "Part" }, "get_descendants", { ...path, className: "Part" }],
  ["compare_instances", { instancePathA: A, instancePathB: B }, "compare_instances", { pathA: A, pathB: B }],
  ["set_property", { ...at, propertyName: "Name", propertyValue: "x" }, "set_property", { ...path, property: "Name", value: "x" }],
  ["set_property", { ...path, name: "Name", value: "x" }, "set_property", { ...path, property: "Name", value: "x" }],
  ["create_object", { className: "Part", parent: A }, "create_instance", part],
  ["create_ui_tree", { parentPath: A, tree: { className: "Part" } }, "create_instance", part],
  ["mass_create_objects", { objects: [{ className: "Part", parent: A }] }, "mass_create_objects", { items: [part] }],
  ["delete_object", at, "delete_instance", path],
  ["clone_object", { ...at, targetParentPath: B }, "clone_instance", { ...path, parentPath: B }],
  ["move_object", { ...at, targetParentPath: B }, "set_parent", { ...path, parentPath: B }],
  ["rename_object", { ...at, newName: "x" }, "rename_instance", { ...path, name: "x" }],
  ["smart_duplicate", { ...at, count: 2, options: { positionOffset: [1, 0, 0], namePattern: "x{n}" } }, "mass_duplicate", { ...path, count: 2, offset: [1, 0, 0], name: "x{n}" }],
  ["mass_duplicate", { duplications: [{ ...at, count: 2 }] }, "batch", { calls: [{ tool: "smart_duplicate", arguments: { ...at, count: 2 } }] }],
  ["set_script_source", { ...at, source: "x" }, "write_script", { ...path, source: "x" }],
  ["edit_script_lines", { ...at, old_string: "a", new_string: "b" }, "edit_script", { ...path, edits }],
  ["insert_script_lines", { ...at, afterLine: 2, newContent: "x" }, "insert_script_lines", { ...path, line: 3, newText: "x" }],
  ["set_attribute", { ...at, attributeName: "x", attributeValue: [1, 2], valueType: "Vector2" }, "set_attribute", { ...path, name: "x", value: { __t: "Vector2", value: [1, 2] } }],
  ["bulk_set_attributes", { ...at, attributes: { x: 1 } }, "set_attributes", { ...path, attributes: { x: 1 } }],
  ["add_tag", { ...at, tagName: "x" }, "tag_instance", { ...path, tag: "x" }],
  ["remove_tag", { ...at, tagName: "x" }, "untag_instance", { ...path, tag: "x" }],
  ["execute_luau", { code: "x", timeout: 5 }, "run_luau", { code: "x", timeoutSeconds: 5 }],
  ["grep_scripts", { query: "x", context: 2, usePattern: false }, "grep_scripts", { pattern: "x", contextLines: 2 }],
  ["find_and_replace_in_scripts", { pattern: "a", replacement: "b" }, "find_and_replace_in_scripts", { find: "a", replace: "b" }],
  ["get_output_log", { maxEntries: 5, messageType: "Enum.MessageType.MessageWarning" }, "read_console", { count: 5, levelFilter: "warning" }],
  ["read_console", { level: "error" }, "read_console", { levelFilter: "error" }],
  ["wait_for", { pattern: "x" }, "wait_for", { log: "x" }],
  ["start_playtest", { mode: "play" }, "playtest_control", { action: "start", mode: "play" }],
  ["stop_playtest", {}, "playtest_control", { action: "stop" }],
  ["capture_screenshot", path, "capture_viewport", { focusPath: A }],
  ["simulate_mouse_input", { action: "mouseDown", button: "Right", x: 1, y: 2 }, "simulate_mouse_input", { action: "down", button: 1, x: 1, y: 2 }],
  ["simulate_mouse_input", { action: "scroll", scrollDirection: "down" }, "simulate_mouse_input", { action: "scroll", delta: -1 }],
  ["simulate_keyboard_input", { keyCode: "W", action: "press" }, "simulate_keyboard_input", { key: "W", action: "down" }],
  ["simulate_keyboard_input", { keyCode: "W", action: "tap", duration: 2 }, "simulate_keyboard_input", { key: "W", action: "press", durationSeconds: 2 }],
  ["character_navigation", { target: [1, 2, 3], waitForCompletion: true }, "character_navigation", { position: [1, 2, 3] }],
  ["character_navigation", { ...at, target: "client-2" }, "character_navigation", { ...path, context: "client-2" }],
  ["search_assets", { assetType: "Audio", verifiedCreatorsOnly: false }, "search_assets", { type: "Audio", verifiedOnly: false }],
  ["preview_asset", { assetId: 1, includeProperties: true, maxDepth: 2 }, "preview_asset", { assetId: 1 }],
];

/** A call that can't be honoured, and what its error advises. */
const REFUSED = [
  ["undo", { count: 2 }, "call it again"],
  ["search_files", { query: "x", searchType: "size" }, "name, type, content"],
  ["smart_duplicate", { ...at, count: 2, options: { rotationOffset: [0, 1, 0] } }, "use batch"],
  ["grep_scripts", { pattern: "x", usePattern: true }, "regex: true"],
  ["grep_scripts", { pattern: "x", maxResultsPerScript: 1 }, "use limit"],
  ["grep_scripts", { pattern: "x", classFilter: "Script" }, "root"],
  ["find_and_replace_in_scripts", { pattern: "x", usePattern: true }, "regex: true"],
  ["find_and_replace_in_scripts", { pattern: "x", classFilter: "Script" }, "root"],
  ["find_and_replace_in_scripts", { pattern: "x", maxReplacements: 1 }, "dryRun"],
  ["list_library", { style: "modern" }, "import_model"],
  ["export_build", {}, "export_model"],
  ["get_build", {}, "get_instance_tree"],
  ["import_build", {}, "import_model"],
  ["import_scene", {}, "batch"],
  ["create_build", {}, "create_instance"],
  ["generate_build", {}, "run_luau"],
];

test.each(SAME)("%s %j is %s", (theirs, given, ours, args) => {
  const { tool, ...meant } = invocationOf(theirs, given);
  const { context = "auto", ...own } = args;
  expect(tool.name).toBe(ours);
  expect(meant).toMatchObject({ args: own, context });
  expect({ tool, ...meant }).toEqual(invocationOf(ours, args));
});

test.each(REFUSED)("%s %j is refused with advice", (theirs, given, advice) => {
  expect(() => invocationOf(theirs, given)).toThrow(advice);
});

/** The arguments that a function takes apart in its parameter list. */
const namesIn = (code) => [...(/^[^(]*\(\{(.*?)\}\)/s.exec(String(code))?.[1] ?? "").matchAll(/(?:^|,)\s*(\w+)/g)];

test("every spelling has a row above", () => {
  const rows = [...SAME, ...REFUSED];
  const tried = new Set(rows.flatMap(([name, given]) => [name, ...Object.keys(given).map((key) => `${name} ${key}`)]));
  const spelled = Object.entries(SPELLINGS).flatMap(([name, { adapt, rename, refuse }]) => {
    const keys = [...Object.keys({ ...rename, ...refuse }), ...namesIn(adapt).map(([, key]) => key)];
    return [name, ...keys.map((key) => `${name} ${key}`)];
  });
  expect(spelled).toContain("insert_script_lines afterLine");
  expect([...spelled, ...Object.keys(INSTEAD)].filter((each) => !tried.has(each))).toEqual([]);

  const isTried = (theirs, ours) =>
    SAME.some(([, given, , args]) => theirs in given && ours in args && !(ours in given));
  const untried = Object.entries(EVERYWHERE).flatMap(([theirs, all]) =>
    all.filter((ours) => !isTried(theirs, ours)).map((ours) => `${theirs} as ${ours}`),
  );
  expect(untried).toEqual([]);
});
