import { fact } from "../facts.ts";
import { REMOTE_MEMBERS } from "../infer/remotes.ts";
import { sideOf } from "../placement.ts";
import type { Rule } from "../rule.ts";

const withServer = (code: string): Record<string, string> => ({
  "ReplicatedStorage.Buy RemoteEvent": "",
  "ReplicatedStorage.Sell RemoteEvent": "",
  "StarterGui.Shop LocalScript": "game.ReplicatedStorage.Buy:FireServer()",
  "ServerScriptService.Main Script": code,
});

export const unheardRemote: Rule = {
  name: "unheard-remote",
  severity: "warning",
  summary: "A remote that is fired, while no script listens to it, or to any remote that the checker can't identify.",
  flagged: [
    [withServer("game.ReplicatedStorage.Sell.OnServerEvent:Connect(print)"), "No script listens to Buy on the server"],
  ],
  silent: [
    withServer("game.ReplicatedStorage.Buy.OnServerEvent:Connect(print)"),
    withServer("for _, remote in game.ReplicatedStorage:GetChildren() do remote.OnServerEvent:Connect(print) end"),
  ],
  on: {
    member({ at, object, name, member }, report, run) {
      const use = REMOTE_MEMBERS.get(name);
      if (!member || use?.role !== "fires" || object.kind !== "instance" || !object.node) return;
      if ((sideOf(run.node) ?? use.side) !== use.side) return;
      const side = use.side === "client" ? "server" : "client";
      const fix = use.otherEnd.endsWith("Invoke") ? `Set its ${use.otherEnd}` : `Connect to its ${use.otherEnd}`;
      report({
        at,
        message: `No script listens to ${object.node.name} on the ${side}. ${fix} there.`,
        unless: ["", `#${object.node.id}`, `.${object.node.name}`]
          .map((remote) => fact.heard(side, remote))
          .concat(fact.literal(use.otherEnd)),
      });
    },
  },
};
