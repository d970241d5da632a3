// Studio loads the plugin afresh in each DataModel of a window. `roles/` has what each of those copies does.

import { startInClient } from "./roles/client";
import { startInEdit } from "./roles/edit";
import { startInServer } from "./roles/server";

const RunService = game.GetService("RunService");

if (RunService.IsEdit()) startInEdit(plugin);
else if (RunService.IsServer()) startInServer(plugin);
else startInClient(plugin);
