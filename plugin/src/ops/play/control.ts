import type { Operation } from "../../executor/operation";
import { fail, toFailure } from "../../model/failure";
import { optionalService } from "../../model/services";
import { isPlaying, type Supervisor, supervisor } from "../../playtest/supervisor";
import { waitUntil } from "./wait";

/** Time for the reply to leave before EndTest destroys its sender. */
const REPLY_SECONDS = 0.2;
const PAIRING_SECONDS = 20;

let stopHere: (() => void) | undefined;
/** Whether a start of ours has been asked for, and Studio has not yet left edit mode. */
let starting = false;

/** For the play server's copy, the only one that can end a playtest. */
export function onStopRequest(stop: () => void): void {
  stopHere = stop;
}

function inEdit(): Supervisor {
  return supervisor() ?? fail("invalid", "Only the window's edit context can do this.");
}

export const playState: Operation<"playState"> = {
  access: "read",
  run: () => supervisor()?.state() ?? { running: true, log: { after: 0, drained: 0 } },
};

export const playStart: Operation<"playStart"> = {
  access: "write",
  run: ({ mode, players }, call) => {
    const window = inEdit();
    const service = optionalService("StudioTestService");
    if (!service)
      fail("unavailable", "This Studio has no StudioTestService, so it can't start a playtest. Update Studio.");
    if (starting || window.current()) {
      fail("invalid", 'A playtest is already running. Use playtest_control with action "stop" or "restart".');
    }
    // Studio refuses nil as the arguments. These tell the play server's copy which window it belongs to.
    const args = { nikmcp: window.nextId };
    const before = window.latest;
    let ending: string | undefined;
    starting = true;
    // Each of these yields until the playtest is over.
    task.spawn(() => {
      const [ok, thrown] = pcall(() => {
        if (mode === "run") service.ExecuteRunModeAsync(args);
        else if (players > 1) service.ExecuteMultiplayerTestAsync(players, args);
        else service.ExecutePlayModeAsync(args);
      });
      ending = ok ? "it ended at once" : toFailure(thrown).message;
    });
    try {
      waitUntil(call, () => window.current() !== undefined || ending !== undefined);
    } finally {
      starting = false;
    }
    if (window.latest === before) fail("engine", `Studio did not start the playtest: ${ending}`);
    return window.state();
  },
};

export const playStop: Operation<"playStop"> = {
  access: "write",
  run: (_, call) => {
    if (stopHere) {
      task.delay(REPLY_SECONDS, stopHere);
      return true;
    }
    const window = inEdit();
    waitUntil(call, () => !starting);
    const playtest = window.current();
    if (!playtest) return false;
    const over = (): boolean => window.current() !== playtest;
    waitUntil(call, () => over() || playtest.server !== undefined || os.time() > playtest.startedAt + PAIRING_SECONDS);
    if (!over() && !playtest.server) {
      fail(
        "unavailable",
        "The playtest's server has not been paired with this window, so it was not stopped. If get_status lists it " +
          "as a window of its own, pass that id as studio. Otherwise ask the user to press Stop.",
      );
    }
    playtest.server?.tell("stop", true);
    // Execute…Async can return before Studio accepts another start. EditModeActive can't.
    waitUntil(call, () => over() && !isPlaying());
    return true;
  },
};

export const playAgent: Operation<"playAgent"> = {
  access: "write",
  run: ({ enabled }, call) => {
    const { settings } = inEdit().copy;
    settings.set({ playtestAgent: enabled });
    // The playtest's copies read it from the store, where a write can be lost and is then repeated.
    waitUntil(call, () => settings.isSaved() || settings.problem !== undefined);
    if (!settings.isSaved()) fail("engine", `The playtest won't see this change. ${settings.problem}`);
    return inEdit().state();
  },
};

export const playDrain: Operation<"playDrain"> = {
  access: "read",
  run: ({ through }) => {
    const log = supervisor()?.latest?.log;
    if (log) log.drained = math.max(log.drained, through);
    return true;
  },
};
