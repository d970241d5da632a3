-- Characters walk in straight lines on level ground, stop at solid parts, and touch what they pass through.

local classes = require("core/classes")
local enums = require("datatypes/enums")
local globals = require("core/globals")
local parts = require("classes/parts")
local players = require("play/players")
local properties = require("core/properties")
local scheduler = require("core/scheduler")
local tree = require("core/tree")
local types = require("core/types")
local window = require("core/window")

local CFrame, Enum, get, Vector3 = globals.CFrame, enums.Enum, properties.get, globals.Vector3

local LEVEL = Vector3.new(1, 0, 1)
local GIVE_UP_SECONDS = 8
local ARRIVAL_STUDS = 1
local STRIDE_STUDS = 0.5
local AGENT_RADIUS = 2
-- Half a character's box, and half of the part of it that a low step does not stop.
local BODY, TRUNK = Vector3.new(1, 3.05, 1), Vector3.new(1, 1, 1)

local function overlaps(part: any, position: any, half: any): boolean
	local extent, center = parts.extentIn(part, CFrame.new(position))
	local gap = center:Abs() - extent - half
	return math.max(gap.X, gap.Y, gap.Z) < 0
end

local function scenery(): { any }
	local found = {}
	for _, part in parts.within(tree.service("Workspace")) do
		found[#found + 1] = not tree.childOfClass(part.parent, "Humanoid") and part or nil
	end
	return found
end

local function solidAt(position: any, among: { any }): any?
	for _, part in among do
		if get(part, "CanCollide") and overlaps(part, position, TRUNK) then
			return part
		end
	end
	return nil
end

local walks = {}

local function touch(root: any, among: { any })
	local before = root.touching or {}
	root.touching = {}
	for _, part in among do
		root.touching[part] = get(part, "CanTouch") and overlaps(part, get(root, "Position"), BODY) or nil
		if root.touching[part] ~= before[part] then
			tree.fire(part, if before[part] then "TouchEnded" else "Touched", root.instance)
		end
	end
end

-- Returns whether the walk has arrived, or nothing while it goes on.
local function step(humanoid: any, walk: any, seconds: number): boolean?
	local root = tree.nodeOf(get(humanoid, "RootPart"))
	if not root or scheduler.clock() > walk.deadline then
		return false
	elseif window.isServer and players.ofCharacter(humanoid.parent) and not root.ownedByServer then
		-- The client owns it, so the server's walk reports success and moves nothing.
		return true
	end
	local among, studs = scenery(), if get(root, "Anchored") then 0 else get(humanoid, "WalkSpeed") * seconds
	while studs > 0 do
		local left = (walk.goal - get(root, "Position")) * LEVEL
		if left.Magnitude <= ARRIVAL_STUDS then
			return true
		end
		local stride = left.Unit * math.min(studs, STRIDE_STUDS)
		if solidAt(get(root, "Position") + stride, among) then
			break
		end
		for _, part in parts.within(humanoid.parent) do
			properties.set(part, "Position", get(part, "Position") + stride)
		end
		touch(root, among)
		studs -= STRIDE_STUDS
	end
	return nil
end

scheduler.everyFrame(function()
	return next(walks) ~= nil
end, function(seconds)
	for humanoid, walk in table.clone(walks) do
		local reached = step(humanoid, walk, seconds)
		if reached ~= nil then
			walks[humanoid] = nil
			tree.fire(humanoid, "MoveToFinished", reached)
		end
	end
end)

classes.define("Humanoid", {
	events = { "MoveToFinished" },
	methods = {
		MoveTo = function(humanoid, goal)
			walks[humanoid] = not window.isEdit and { goal = goal, deadline = scheduler.clock() + GIVE_UP_SECONDS }
				or nil
		end,
	},
})

classes.define("BasePart", {
	events = { "Touched", "TouchEnded" },
	methods = {
		SetNetworkOwner = function(part, player)
			if not window.isServer then
				types.fail("Network Ownership API can only be called from the Server.")
			elseif get(part, "Anchored") then
				types.fail(
					"Network Ownership API cannot be called on Anchored parts or parts welded to Anchored parts."
				)
			end
			part.ownedByServer, part.ownerIsSet = player == nil, true
		end,
		SetNetworkOwnershipAuto = function(part)
			part.ownedByServer, part.ownerIsSet = nil, nil
		end,
		GetNetworkOwnershipAuto = function(part)
			return not part.ownerIsSet
		end,
		GetNetworkOwner = function(part)
			local player = not part.ownedByServer and players.ofCharacter(part.parent)
			return if player then player.instance else nil
		end,
	},
})

local function isClear(from: any, to: any, among: { any }): boolean
	local strides = math.max(math.ceil((to - from).Magnitude / STRIDE_STUDS), 1)
	for stride = 1, strides do
		if solidAt(from:Lerp(to, stride / strides), among) then
			return false
		end
	end
	return true
end

-- The fewest straight legs between the corners of solid parts.
local function search(start: any, finish: any): { any }?
	local among, open = scenery(), { Vector3.new(finish.X, start.Y, finish.Z) }
	local goal = open[1]
	for _, part in among do
		local half, center = parts.extentIn(part, CFrame.identity)
		if get(part, "CanCollide") and math.abs(center.Y - start.Y) < half.Y + TRUNK.Y then
			for _, way in { Vector3.new(1, 0, 1), Vector3.new(1, 0, -1), Vector3.new(-1, 0, 1), Vector3.new(-1, 0, -1) } do
				table.insert(open, Vector3.new(center.X, start.Y, center.Z) + way * (half + LEVEL * (AGENT_RADIUS + 1)))
			end
		end
	end
	local routes = { { start } }
	for _, route in routes do
		for index, corner in open do
			if isClear(route[#route], corner, among) then
				open[index] = nil
				table.insert(routes, table.move({ corner }, 1, 1, #route + 1, table.clone(route)))
				if corner == goal then
					return routes[#routes]
				end
			end
		end
	end
	return nil
end

classes.define("PathfindingService", {
	methods = {
		CreatePath = function()
			return tree.create("Path").instance
		end,
	},
})

classes.define("Path", {
	get = {
		Status = function(path)
			return Enum.PathStatus[if path.route then "Success" else "NoPath"]
		end,
	},
	methods = {
		ComputeAsync = function(path, start, finish)
			scheduler.pause()
			path.route = math.abs(finish.Y - start.Y) < 10 and search(start, finish) or nil
		end,
		-- They lie on the ground.
		GetWaypoints = function(path)
			local waypoints = {}
			for index, point in path.route or {} do
				local position = point - Vector3.new(0, 3, 0)
				waypoints[index] = globals.PathWaypoint.new(position)
			end
			return waypoints
		end,
	},
})
