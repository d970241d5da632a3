import { attempt, logError } from "../../diagnostics/events";
import { optionalService } from "../../model/services";

/**
 * Passes on each of this plugin's connections to its other copies, now and later. Returns whether this Studio has
 * them at all.
 */
export function onConnection(target: "Edit" | "Test", listener: (connection: PluginConnection) => void): boolean {
  const [ok, offered] = pcall(() => {
    const service = optionalService("PluginConnectionService");
    const kind = Enum.PluginConnectionTargetType[target];
    if (!service?.CanHaveConnectionType(kind)) return false;
    const listed = new Set<string>();
    // The event can be deferred, and then also announces one that the list already had.
    service.Connected.Connect((connection) => {
      if (!listed.has(connection.TargetId)) listener(connection);
    });
    for (const connection of service.GetPluginConnectionsOfType(kind) as PluginConnection[]) {
      listed.add(connection.TargetId);
      listener(connection);
    }
    return true;
  });
  if (!ok) logError("looking for plugin connections", offered);
  return ok && offered;
}

/** A connection drops without notice when the other copy's DataModel closes. */
export function sendOver(connection: PluginConnection, piece: string): void {
  attempt("sending to another copy of the plugin", () => connection.SendMessage(piece));
}
