// The operations that start, drive and watch a playtest.

import type { OperationTable } from "../../executor/operation";
import type { PlayOperations } from "../../protocol";
import { capture, pixels } from "./capture";
import { playAgent, playDrain, playErrors, playReview, playStart, playState, playStop } from "./control";
import { device } from "./device";
import { gui } from "./gui";
import { keyboard, mouse } from "./input";
import { measure } from "./measure";
import { navigate } from "./navigate";
import { watch } from "./watch";

export const playOperations: Pick<OperationTable, keyof PlayOperations> = {
  playState,
  playStart,
  playStop,
  playReview,
  playErrors,
  playAgent,
  playDrain,
  watch,
  gui,
  mouse,
  keyboard,
  navigate,
  capture,
  pixels,
  device,
  measure,
};
