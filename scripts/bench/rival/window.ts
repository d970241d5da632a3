// A simulated window in a process of its own, so that its work never holds up the client's clock.

import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

/** What the plugin has cost since this was last asked. */
export interface Costs {
  longestHold: number;
  linkBytes: number;
}

export interface Window {
  eval(code: string): Promise<unknown>;
  costs(): Promise<Costs>;
  close(): Promise<unknown>;
}

export async function openWindow(plugin: string, port: number): Promise<Window> {
  const child = fork(fileURLToPath(new URL("window-process.ts", import.meta.url)), [plugin, `${port}`]);
  const exited = once(child, "exit");
  const answer = async <Value>(): Promise<Value> => {
    const [message] = await Promise.race([once(child, "message"), exited]);
    if (typeof message !== "object" || message === null) throw new Error("The simulated window has ended.");
    return message.value;
  };
  const ask = <Value>(question: { code?: string }): Promise<Value> => {
    child.send(question);
    return answer();
  };
  await answer();
  return {
    eval: (code) => ask({ code }),
    costs: () => ask({}),
    close: () => {
      child.kill();
      return exited;
    },
  };
}
