// The place that the comparisons use, at any multiple of its size.

export const MAP = "Workspace.Map";
export const LONG_SCRIPT = "ServerStorage.Inventory";
export const LONG_LINES = 2000;
export const INSTANCES = 10_000;
export const SCRIPTS = 300;

/** The long script's line of that number, which is about 46 bytes. */
export const longLine = (line: number): string =>
  `stock[${10_000 + line}] = restock(shelves, ${10_000 + line}) or nothing`;

/** Luau that builds a map of districts, houses and parts, a long script, and modules of 200 lines. */
export const buildGame = (multiple: number): string => `
  local function make(className, name, parent, lines, lineAt)
    local made = Instance.new(className)
    made.Name = name
    if lines then
      local texts = {}
      for line = 1, lines do texts[line] = lineAt(line) end
      made.Source = table.concat(texts, "\\n")
    end
    made.Parent = parent
    return made
  end
  make("Part", "Gauge", workspace).Size = Vector3.new(617, 1, 1)
  make("Folder", "Yard", workspace)
  make("ModuleScript", "Inventory", game.ServerStorage, ${LONG_LINES}, function(line)
    return \`stock[{10000 + line}] = restock(shelves, {10000 + line}) or nothing\`
  end)
  local modules = make("Folder", "Modules", game.ServerStorage)
  for module = 2, ${SCRIPTS * multiple} do
    make("ModuleScript", \`Shop{10000 + module}\`, modules, 200, function(line)
      return \`prices[{100 + line}] = quote(wares, "w{100 + module % 100}n{100 + line}") + fee\`
    end)
  end
  local map, serial = make("Folder", "Map"), 100000
  local function piece(className, parent)
    serial += 1
    return make(className, \`Piece{serial}\`, parent)
  end
  for _ = 1, ${(INSTANCES / 1000) * multiple} do
    local district = piece("Folder", map)
    for house = 1, 100 do
      local model = piece("Model", district)
      for _ = 1, if house == 100 then 8 else 9 do piece("Part", model) end
    end
  end
  map.Parent = workspace`;

/** Drawing a dock is native work in Studio, and slow Luau in the simulator. */
export const CLOSE_DOCKS = `for _, dock in game:GetService("PluginGuiService"):GetChildren() do dock.Enabled = false end`;
