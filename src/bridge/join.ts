import type { Config } from "../host/config.ts";
import { logEvent } from "../log.ts";
import type { Studio } from "../studio/studio.ts";
import { BridgeConnection } from "./connection.ts";

export interface Joined {
  studio: Studio;
  /** Leaves the bridge, after which nothing of it keeps the process alive. */
  close(): void;
}

/** For a one-off command: joins the running nikmcp, or is the primary itself until `close`. */
export async function joinBridge(config: Config): Promise<Joined> {
  const connection = new BridgeConnection(config, { log: logEvent });
  await connection.start();
  return { studio: connection, close: () => connection.close() };
}
