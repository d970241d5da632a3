// What the copies of the plugin in one window say to each other. Each interface is what one side answers.

import type { Verdict } from "../executor/executor";
import type { ContextName, LogLevel, OperationRequest, Outcome, ServerReport, Signature } from "../protocol";

export interface LogLine {
  level: LogLevel;
  text: string;
  time: number;
}

export interface EditAnswers {
  /** Returns the window's id, and whether the user wants it connected. */
  hello: Signature<ServerReport, { window: string; connect: boolean }>;
  report: Signature<ServerReport, true>;
  log: Signature<{ context: ContextName; lines: LogLine[] }, true>;
  confirm: Signature<OperationRequest, Verdict>;
  finished: Signature<{ request: OperationRequest; outcome: Outcome; seconds: number }, true>;
}

export interface ServerAnswers {
  connect: Signature<boolean, true>;
  /** Answered after all that has been logged so far. */
  flush: Signature<true, true>;
  stop: Signature<true, true>;
}

export interface BrokerAnswers {
  hello: Signature<true, true>;
  log: Signature<LogLine[], true>;
}

export interface ClientAnswers {
  run: Signature<OperationRequest, Outcome>;
  cancel: Signature<{ id: string; reason: "was cancelled" | "ran out of time" }, true>;
  flush: Signature<true, true>;
  releaseInput: Signature<true, true>;
}
