import type { Call, Operation } from "../executor/operation";
import { fail } from "../model/failure";
import { Paths } from "../model/paths";
import { scriptsBelow } from "../model/script-walk";
import {
  asScript,
  forgetRemovedScripts,
  readStamped,
  replacedTexts,
  type StampedText,
  syntaxErrorIn,
} from "../model/scripts";
import { toText } from "../model/text";
import type { ArgsOf, ScriptRecord } from "../protocol";

/** Escaping can make text six times as long, and a message holds 64 MiB. */
const TEXT_BYTES_PER_REPLY = 8_000_000;

type Found = StampedText & { path: string; className: string; asked?: number };

function find(of: ArgsOf<"sources">["of"], call: Call): Found[] {
  if ("replaced" in of) return [...replacedTexts];
  const paths = new Paths(call.breathe);
  if ("root" in of) forgetRemovedScripts();
  const found = (target: LuaSourceContainer, asked?: number): Found => {
    call.breathe();
    return { ...readStamped(target), path: paths.print(target), className: target.ClassName, asked };
  };
  if ("root" in of) return scriptsBelow(paths.resolve(of.root), call.breathe).map((target) => found(target));
  return of.paths.mapFiltered((path, asked) => {
    const target = of.tolerant ? paths.find(path) : asScript(paths.resolve(path), path);
    return target?.IsA("LuaSourceContainer") ? found(target, asked) : undefined;
  });
}

export const sources: Operation<"sources"> = {
  access: "read",
  run: ({ of, known = [], compile = false }, call) => {
    if (compile && call.context !== "edit") fail("unavailable", 'Scripts can be compiled only with context "edit".');
    const stamps = new Set(known);
    let room = TEXT_BYTES_PER_REPLY;
    return find(of, call).map(({ path, className, stamp, text, asked }): ScriptRecord => {
      call.breathe();
      if (compile) return { path, className, stamp, syntaxError: syntaxErrorIn(text, path) };
      const fits = text.size() <= room || room === TEXT_BYTES_PER_REPLY;
      if (stamps.has(stamp) || !fits) return { path, className, stamp, asked };
      room -= text.size();
      return { path, className, stamp, asked, text: toText(text) };
    });
  },
};
