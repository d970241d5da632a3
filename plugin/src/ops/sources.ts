import type { Call, Operation } from "../executor/operation";
import { fail } from "../model/failure";
import { Paths } from "../model/paths";
import {
  asScript,
  forgetRemovedScripts,
  readStamped,
  replacedTexts,
  type StampedText,
  syntaxErrorIn,
} from "../model/scripts";
import { toText } from "../model/text";
import { userServices } from "../model/user-services";
import type { ArgsOf, ScriptRecord } from "../protocol";

/** Escaping can make text six times as long, and a message holds 64 MiB. */
const TEXT_BYTES_PER_REPLY = 8_000_000;

type Found = StampedText & { path: string; className: string };

function scriptsBelow(root: Instance, call: Call): LuaSourceContainer[] {
  const scripts: LuaSourceContainer[] = [];
  const stack = root === game ? userServices() : [root];
  for (let instance = stack.pop(); instance; instance = stack.pop()) {
    call.breathe();
    if (instance.IsA("LuaSourceContainer")) scripts.push(instance);
    for (const child of instance.GetChildren()) stack.push(child);
  }
  return scripts;
}

function find(of: ArgsOf<"sources">["of"], call: Call): Found[] {
  if ("replaced" in of) return [...replacedTexts];
  const paths = new Paths(call.breathe);
  if ("root" in of) forgetRemovedScripts();
  const scripts =
    "root" in of
      ? scriptsBelow(paths.resolve(of.root), call)
      : of.paths.map((path) => asScript(paths.resolve(path), path));
  return scripts.map((target) => {
    call.breathe();
    return { ...readStamped(target), path: paths.print(target), className: target.ClassName };
  });
}

export const sources: Operation<"sources"> = {
  access: "read",
  run: ({ of, known = [], compile = false }, call) => {
    if (compile && call.context !== "edit") fail("unavailable", 'Scripts can be compiled only with context "edit".');
    const stamps = new Set(known);
    let room = TEXT_BYTES_PER_REPLY;
    return find(of, call).map(({ path, className, stamp, text }): ScriptRecord => {
      call.breathe();
      if (compile) return { path, className, stamp, syntaxError: syntaxErrorIn(text, path) };
      const fits = text.size() <= room || room === TEXT_BYTES_PER_REPLY;
      if (stamps.has(stamp) || !fits) return { path, className, stamp };
      room -= text.size();
      return { path, className, stamp, text: toText(text) };
    });
  },
};
