-- Finds the way to a name, to coordinates or to a saved place. Only walking it needs the permission to act.
local store = bot:store("shared")
local places = store:get("places", {})
local typed, trip = "", nil

local function plan(planned)
  local path, reason = bot:path_to(planned.target, { within = 1 })
  planned.path, planned.problem, planned.from = path, reason, bot:me().location
  if path and path.length < 2 and trip == planned and not planned.is_walking then
    trip = nil
    print("You are at " .. planned.name .. ".")
  end
end

local function go_to(name)
  if not name:find("%S") then return end
  trip = { name = name, target = places[name:lower()] or name }
  -- A mistake in coordinates is raised as an error, and is the player's to mend.
  local planned = trip
  local is_read, mistake = pcall(plan, planned)
  if not is_read then planned.problem = mistake:gsub("^.*path_to: ", "") end
  if planned.problem then print(planned.problem) end
end

local function walk()
  local walked = trip
  if not (walked and walked.path) or walked.is_walking then return end
  walked.is_walking = true
  local is_stopped, has_arrived, reason = run_until(
    function() return trip ~= walked or not walked.is_walking end,
    function() return bot:walk_to(walked.target, { within = 1 }) end)
  walked.is_walking = false
  if has_arrived then trip = nil end
  if not is_stopped then print(has_arrived and "You are at " .. walked.name .. "." or "Stopped: " .. reason) end
end

local function toggle_walking()
  if trip and trip.is_walking then trip.is_walking = false else walk() end
end

local function save(name, location)
  places = store:update("places", function(saved)
    saved = saved or {}
    saved[name:lower()] = location
    return saved
  end)
end

-- The way is found again from wherever you have got to.
plugin.every(2, function()
  if trip and trip.from and trip.from ~= bot:me().location then plan(trip) end
end)

local function way()
  if not (trip and trip.path) then return end
  local goal = trip.path.points[#trip.path.points]
  return {
    draw.line(table.move(trip.path.points, 1, 1000, 1, {}), { color = "green", height = 0.15 }),
    draw.ring(goal, 1, { color = "green", height = 0.15 }),
    draw.label(goal, trip.name, { color = "green", height = 2.6, through_walls = true }),
  }
end
plugin.world(way)
plugin.radar(way)
plugin.map(way)

local panel = plugin.panel("Go to", function()
  local rows, may_act, why_not = {}, plugin.may_act()
  for name in pairs(places) do rows[#rows + 1] = name end
  local has_name = typed:find("%S") ~= nil
  return {
    ui.field("Name or coordinates", typed, function(text) typed = text end, go_to),
    trip and {
      trip.path and ui.value(trip.name, ("%.0f m"):format(trip.path.length)) or ui.hint(trip.problem or "Finding the way"),
      ui.row {
        ui.button(trip.is_walking and "Stop" or "Walk", may_act and trip.path and toggle_walking),
        ui.button("Clear", function() trip = nil end),
      },
      not may_act and ui.hint("It cannot walk, as " .. why_not .. "."),
    } or false,
    ui.list(rows, function(name) typed = name go_to(name) end, { height = 110 }),
    ui.row {
      ui.button("Name this spot", has_name and function() save(typed, bot:me().location) end),
      ui.button("Forget", places[typed:lower()] and function() save(typed, nil) end),
    },
  }
end)

plugin.command("goto", "Show the way to a name, coordinates or a saved place", function(name)
  panel.open()
  go_to(name)
end)
plugin.command("walk", "Walk the way that is shown, or stop", toggle_walking)
plugin.hotkey("Ctrl+K", "Walk the way that is shown, or stop", toggle_walking)
