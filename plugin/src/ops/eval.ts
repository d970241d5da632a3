import type { Call, Operation } from "../executor/operation";
import { fail, toFailure } from "../model/failure";
import { write } from "../model/history";
import { Paths } from "../model/paths";
import { readable } from "../model/text";
import { encode } from "../model/values";
import { type Packed, packResults, withPacked } from "../model/varargs";
import type { Datum } from "../protocol";
import { CHUNK_NAME, compile, compileToModule, type Printer } from "./compile";
import { runBesideGame } from "./play/runtime-agent";

const MAX_OUTPUT_BYTES = 16_000_000;

type Ending = { values: Packed } | { error: string };

/** Makes the stand-ins for print and warn, which keep a copy of each line. */
function capture(output: string[]): (show: Printer, prefix: string) => Printer {
  let bytes = 0;
  return (show, prefix) =>
    withPacked((packed) => {
      const words: string[] = [];
      for (const position of $range(1, packed.n)) words.push(tostring(packed[position]));
      const line = words.join(" ");
      show(line);
      if (bytes > MAX_OUTPUT_BYTES) return;
      bytes += line.size() + 4;
      output.push(bytes > MAX_OUTPUT_BYTES ? "… output past 16 MB is not kept" : prefix + readable(line));
    });
}

/** Runs where the error was raised. The engine's own errors carry no line, so the stack supplies it. */
function describeError(thrown: unknown): string {
  const inner = typeIs(thrown, "table") ? rawget(thrown, "message") : undefined;
  return withPosition(tostring(inner ?? thrown), debug.traceback());
}

function withPosition(message: string, trace: string): string {
  const [position] = trace.match(`${CHUNK_NAME}:%d+`);
  const placed = position === undefined || message.find(`${CHUNK_NAME}:%d+`)[0] !== undefined;
  return readable(placed ? message : `${position}: ${message}`);
}

/** Runs the code in a thread of its own, which is cancelled if the call is. */
function runToEnd(chunk: Callback, call: Call): Ending {
  const waiter = coroutine.running();
  let ending: Ending | undefined;
  let waiting = false;
  const finish = (how: Ending): void => {
    if (ending) return;
    ending = how;
    if (waiting) task.spawn(waiter);
  };
  // Deferred, so that if Studio aborts code that never yields, the thread that holds the lock is not aborted with it.
  const thread = task.defer(() => {
    const [ok, result] = xpcall(() => packResults(chunk), describeError);
    finish(ok ? { values: result } : { error: tostring(result) });
  });
  call.onAbort((reason) => {
    pcall(task.cancel, thread);
    finish({ error: `The code was stopped before its end: ${reason}` });
  });
  waiting = ending === undefined;
  if (waiting) coroutine.yield();
  return ending ?? { error: "The code was stopped before its end." };
}

function runInGame(holder: ModuleScript, call: Call, output: string[]): Ending {
  const report = runBesideGame(holder, call);
  const keep = capture(output)(() => {}, "");
  for (const line of report.lines) keep(line);
  return report.values
    ? { values: report.values as Packed }
    : { error: withPosition(`${report.error}`, report.trace ?? "") };
}

export const evaluate: Operation<"eval"> = {
  access: "tree",
  run: ({ code, vm }, call) => {
    if (vm === "game" && call.context === "edit")
      fail("invalid", 'vm "game" needs a running game. Start a playtest, or leave vm out.');
    const output: string[] = [];
    const printer = capture(output);
    const chunk = vm === "game" ? compileToModule(code) : compile(code, printer(print, ""), printer(warn, "warning: "));
    let returned: Datum[] = [];
    let problem: string | undefined;
    const written = write(call.tool, call.context === "edit", (step) =>
      step.applyUnjournalled(() => {
        const ending = typeIs(chunk, "Instance") ? runInGame(chunk, call, output) : runToEnd(chunk, call);
        if ("error" in ending) {
          problem = ending.error;
          return;
        }
        const [ok, encoded] = pcall(() => encodeValues(ending.values));
        if (ok) returned = encoded;
        else problem = `The code ran, but its result can't be sent: ${toFailure(encoded).message}`;
      }),
    );
    return { output, returned, error: problem, ...written };
  },
};

function encodeValues(values: Packed): Datum[] {
  const paths = new Paths(() => {});
  const encoded: Datum[] = [];
  for (const position of $range(1, values.n)) encoded.push(encode(values[position], paths));
  return encoded;
}
