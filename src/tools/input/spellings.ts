// The tool names and arguments of boshyxd/robloxstudio-mcp, whose users have prompts that spell them so, and
// those that agents guess. They are callable but not listed, and become our own before the gate sees them.

import { ToolError } from "../../errors.ts";
import { isRecord, unwrapJson } from "../../text/json.ts";
import type { Arguments, Tool } from "../tool.ts";

interface Spelling {
  /** Our tool, if its name differs. The arguments as given may decide it. */
  tool?: string | ((given: Arguments) => string);
  /** Their argument names, and ours. */
  rename?: Record<string, string>;
  /** For what renaming can't do. It gets the renamed arguments, and must leave our own spelling as it is. */
  adapt?: (args: Arguments) => Arguments;
  /** Arguments that we can't honour, each with what to do instead. */
  refuse?: Record<string, string>;
}

/** These apply to any tool that takes our name for the argument and not theirs. */
export const EVERYWHERE: Record<string, string[]> = {
  instancePath: ["path", "root"],
  instancePathA: ["pathA"],
  instancePathB: ["pathB"],
  path: ["root", "focusPath"],
  parent: ["parentPath"],
  targetParentPath: ["parentPath"],
  propertyName: ["property"],
  propertyValue: ["value"],
  attributeName: ["name"],
  attributeValue: ["value"],
  newName: ["name"],
  tagName: ["tag"],
  maxResults: ["limit"],
  timeout: ["timeoutSeconds"],
  duration: ["durationSeconds"],
  depth: ["maxDepth"],
  level: ["levelFilter"],
  name: ["property", "query"],
  pattern: ["log"],
  properties: ["propertyNames"],
  query: ["pattern"],
};

function renamed(args: Arguments, names: Record<string, string | undefined>): Arguments {
  const ours = new Map<string, unknown>();
  for (const [key, value] of Object.entries(args)) {
    const name = (Object.hasOwn(names, key) && names[key]) || key;
    const earlier = ours.get(name);
    if (earlier != null && value != null && earlier !== value) {
      throw new ToolError(`Two spellings of the same argument, "${name}", differ. Give only one.`);
    }
    ours.set(name, earlier ?? value);
  }
  return Object.fromEntries(ours);
}

const record = (value: unknown): Arguments => {
  const decoded = unwrapJson(value);
  return isRecord(decoded) ? decoded : {};
};

const each = (list: unknown, adapt: (item: Arguments) => unknown): unknown => {
  const items = unwrapJson(list);
  return Array.isArray(items) ? items.map((item) => (isRecord(item) ? adapt(item) : item)) : items;
};

const translate = (value: unknown, words: Record<string, unknown>): unknown =>
  typeof value === "string" && Object.hasOwn(words, value) ? words[value] : value;

const isOn = (value: unknown): boolean => unwrapJson(value) === true;

/** Which of our arguments a `query` stands for, by its `searchType`. */
function queryAs(searchType: unknown, names: Record<string, string>): string {
  const wanted = String(searchType ?? "name").toLowerCase();
  const name = Object.hasOwn(names, wanted) && names[wanted];
  if (!name) throw new ToolError(`Argument "searchType" must be one of: ${Object.keys(names).join(", ")}.`);
  return name;
}

const FILE_SEARCHES = { name: "query", type: "className", content: "pattern" };
const OBJECT_SEARCHES = { name: "query", class: "className", property: "value" };

const LUA_PATTERNS = { usePattern: "pass regex: true, with RE2 syntax instead of a Lua pattern" };
const NARROW = "narrow the search with root instead";
const BY_HAND = "use batch, with clone_instance and set_properties for each copy";
const ONE_STEP = "Each call takes one step: leave count out, and call it again for the next.";

const EDIT_NAMES = {
  old_string: "oldText",
  new_string: "newText",
  oldString: "oldText",
  newString: "newText",
  replace_all: "replaceAll",
};

/** The editing tools of coding agents take a single edit, beside the path. */
function gatherEdits(args: Arguments): Arguments {
  if (args.edits != null) return { ...args, edits: each(args.edits, (edit) => renamed(edit, EDIT_NAMES)) };
  const { oldText, newText, replaceAll, ...rest } = renamed(args, EDIT_NAMES);
  return (oldText ?? newText) === undefined ? args : { ...rest, edits: [{ oldText, newText, replaceAll }] };
}

function oneStep({ count, ...rest }: Arguments): Arguments {
  if (count != null && unwrapJson(count) !== 1) throw new ToolError(ONE_STEP);
  return rest;
}

/** `target` is a context in boshyxd's tools, and otherwise where to walk. */
function placeTarget({ target, waitForCompletion: _, ...rest }: Arguments): Arguments {
  if (target == null) return rest;
  const value = unwrapJson(target);
  if (typeof value !== "string") return { position: value, ...rest };
  return { [/^(auto|edit|server|client(-\d+)?)$/i.test(value) ? "context" : "path"]: value, ...rest };
}

export const SPELLINGS: Record<string, Spelling> = {
  batch: {
    adapt: ({ calls, ...rest }) => ({
      ...rest,
      calls: each(calls, (call) =>
        renamed(call, {
          ...(!("tool" in call) && { name: "tool" }),
          ...(!("arguments" in call) && { args: "arguments", params: "arguments", input: "arguments" }),
        }),
      ),
    }),
  },
  undo: { adapt: oneStep },
  redo: { adapt: oneStep },
  edit_script: { adapt: gatherEdits },
  search_files: {
    tool: ({ searchType }) => (queryAs(searchType, FILE_SEARCHES) === "pattern" ? "grep_scripts" : "search_instances"),
    // `adapt` places it, so it must not become `pattern` first.
    rename: { query: "query" },
    adapt: ({ searchType, query, ...rest }) => {
      const name = queryAs(searchType, FILE_SEARCHES);
      return { ...(name === "pattern" && { caseSensitive: false }), ...rest, [name]: query };
    },
  },
  search_objects: {
    tool: ({ searchType }) =>
      queryAs(searchType, OBJECT_SEARCHES) === "value" ? "search_by_property" : "search_instances",
    // `propertyName` is left over only in the searches that have no use for it.
    adapt: ({ searchType, query, propertyName: _, ...rest }) => ({
      ...rest,
      [queryAs(searchType, OBJECT_SEARCHES)]: query,
    }),
  },
  get_services: {
    tool: ({ serviceName }) => (serviceName ? "get_instance_tree" : "get_services"),
    adapt: ({ serviceName, ...rest }) => (serviceName ? { ...rest, path: serviceName, maxDepth: 1 } : rest),
  },
  get_instance_properties: { tool: "get_properties", adapt: ({ excludeSource: _, ...rest }) => rest },
  get_instance_children: { tool: "get_descendants", adapt: (args) => ({ ...args, maxDepth: 1 }) },
  get_project_structure: {
    tool: ({ scriptsOnly, path, maxDepth }) => {
      if (isOn(scriptsOnly)) return "get_file_tree";
      return path || maxDepth ? "get_instance_tree" : "get_project_structure";
    },
    adapt: ({ scriptsOnly, path, maxDepth, ...rest }) => ({
      ...rest,
      ...(path ? { path } : {}),
      ...(maxDepth && !isOn(scriptsOnly) ? { maxDepth } : {}),
    }),
  },
  get_descendants: { rename: { classFilter: "className" } },
  create_object: { tool: "create_instance" },
  create_ui_tree: { tool: "create_instance", adapt: ({ tree, ...rest }) => ({ ...record(tree), ...rest }) },
  mass_create_objects: {
    adapt: ({ objects, ...rest }) =>
      objects ? { ...rest, items: each(objects, (item) => renamed(item, { parent: "parentPath" })) } : rest,
  },
  delete_object: { tool: "delete_instance" },
  clone_object: { tool: "clone_instance" },
  move_object: { tool: "set_parent" },
  rename_object: { tool: "rename_instance" },
  smart_duplicate: {
    tool: ({ instancePath, options, mode, columns, spacing }) =>
      options || (instancePath && (mode ?? columns ?? spacing) == null) ? "mass_duplicate" : "smart_duplicate",
    adapt: ({ options, ...rest }) => {
      const { positionOffset, namePattern, ...others } = record(options);
      const other = Object.keys(others).find((key) => others[key] !== null);
      if (other) throw new ToolError(`options.${other} isn't supported: ${BY_HAND}.`);
      return {
        ...rest,
        ...(positionOffset ? { offset: positionOffset } : {}),
        ...(namePattern ? { name: namePattern } : {}),
      };
    },
  },
  mass_duplicate: {
    tool: ({ duplications }) => (duplications ? "batch" : "mass_duplicate"),
    adapt: ({ duplications, ...rest }) =>
      duplications
        ? { ...rest, calls: each(duplications, (item) => ({ tool: "smart_duplicate", arguments: item })) }
        : rest,
  },
  set_script_source: { tool: "write_script" },
  edit_script_lines: {
    tool: (given) => (given.old_string != null ? "edit_script" : "edit_script_lines"),
    adapt: ({ old_string: oldText, new_string: newText, ...rest }) =>
      oldText == null ? rest : { ...rest, edits: [{ oldText, newText }] },
  },
  insert_script_lines: {
    adapt: ({ afterLine, newContent, ...rest }) => ({
      ...(newContent !== undefined && { newText: newContent, line: 1 }),
      ...(afterLine != null && { line: Number(afterLine) + 1 }),
      ...rest,
    }),
  },
  set_attribute: {
    adapt: ({ valueType, ...rest }) => (valueType ? { ...rest, value: { __t: valueType, value: rest.value } } : rest),
  },
  bulk_set_attributes: { tool: "set_attributes" },
  add_tag: { tool: "tag_instance" },
  remove_tag: { tool: "untag_instance" },
  execute_luau: { tool: "run_luau" },
  grep_scripts: {
    // As in grep, a number is the lines around a match.
    adapt: ({ context, ...rest }) =>
      typeof unwrapJson(context) === "number" ? { contextLines: context, ...rest } : { ...rest, context },
    refuse: {
      ...LUA_PATTERNS,
      maxResultsPerScript: "use limit",
      classFilter: NARROW,
    },
  },
  find_and_replace_in_scripts: {
    rename: { pattern: "find", replacement: "replace" },
    refuse: { ...LUA_PATTERNS, classFilter: NARROW, maxReplacements: "count first, with dryRun" },
  },
  get_output_log: {
    tool: "read_console",
    rename: { maxEntries: "count" },
    adapt: ({ messageType, ...rest }) =>
      messageType ? { ...rest, levelFilter: String(messageType).replace(/^(Enum\.MessageType\.)?Message/, "") } : rest,
  },
  start_playtest: { tool: "playtest_control", adapt: (args) => ({ ...args, action: "start" }) },
  stop_playtest: { tool: "playtest_control", adapt: (args) => ({ ...args, action: "stop" }) },
  capture_screenshot: { tool: "capture_viewport" },
  simulate_mouse_input: {
    adapt: ({ scrollDirection, action, button, ...rest }) => ({
      ...rest,
      action: translate(action, { mouseDown: "down", mouseUp: "up" }),
      button: translate(button, { Left: 0, Right: 1, Middle: 2 }),
      ...(scrollDirection ? { delta: translate(scrollDirection, { up: 1, down: -1 }) } : {}),
    }),
  },
  simulate_keyboard_input: {
    // Beside `keyCode`, "press" holds the key down and "tap" is our "press".
    adapt: ({ keyCode, ...rest }) =>
      keyCode
        ? { ...rest, key: keyCode, action: translate(rest.action, { press: "down", release: "up", tap: "press" }) }
        : rest,
  },
  character_navigation: { rename: { target: "target" }, adapt: placeTarget },
  search_assets: { rename: { assetType: "type", verifiedCreatorsOnly: "verifiedOnly" } },
  preview_asset: { adapt: ({ includeProperties: _, maxDepth: __, ...rest }) => rest },
  list_library: {
    refuse: { style: "this lists the user's Roblox inventory; saved builds are files, for import_model" },
  },
};

/** Their saved builds have no counterpart here. */
export const INSTEAD: Record<string, string> = {
  export_build: "export_model",
  get_build: "import_model, then get_instance_tree",
  import_build: "import_model",
  import_scene: "batch, or import_model",
  create_build: "create_instance with children",
  generate_build: "run_luau, or batch",
};

export const isSpelling = (name: string): boolean => Object.hasOwn(SPELLINGS, name);

export function respell(
  spelled: string,
  given: Arguments,
  find: (name: string) => Tool | undefined,
): { name: string; args: Arguments } {
  if (Object.hasOwn(INSTEAD, spelled)) throw new ToolError(`nikmcp has no saved builds. Use ${INSTEAD[spelled]}.`);
  const {
    tool = spelled,
    rename,
    adapt,
    refuse = {},
  } = (Object.hasOwn(SPELLINGS, spelled) && SPELLINGS[spelled]) || {};
  const name = typeof tool === "string" ? tool : tool(given);
  const input = find(name)?.input ?? {};

  const args = { ...given };
  for (const [key, advice] of Object.entries(refuse)) {
    if (unwrapJson(args[key])) throw new ToolError(`${key} isn't supported: ${advice}.`);
    delete args[key];
  }
  const common = Object.entries(EVERYWHERE)
    .filter(([theirs]) => !(theirs in input))
    .map(([theirs, ours]) => [theirs, ours.find((one) => one in input && args[one] == null)]);
  const ours = renamed(args, { target: "context", ...Object.fromEntries(common), ...rename });
  return { name, args: adapt?.(ours) ?? ours };
}
