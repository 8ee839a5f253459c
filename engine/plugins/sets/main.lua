-- Each character has a list of sets. A set is a name, and the ids and names of its items.
local store = bot:store()
local sets = store:get("sets", {})
local typed, progress = "", nil

local function place_of(name)
  for index, set in ipairs(sets) do
    if set.name:lower() == name:lower() then return index end
  end
end

local function save(name)
  if not name:find("%S") then return end
  local set = { name = name, items = {} }
  for _, item in ipairs(bot:inventory()) do
    if item.equipped then set.items[item.id], set.icon = item.full_name, set.icon or item.properties.did.Icon end
  end
  sets[place_of(name) or #sets + 1] = set
  store:set("sets", sets)
  print("Saved " .. name .. ".")
end

local function forget(name)
  table.remove(sets, place_of(name) or #sets + 1)
  store:set("sets", sets)
end

local function wear(set)
  local may_act, why_not = plugin.may_act()
  if not may_act then return print("Nothing was changed, as " .. why_not .. ".") end
  if progress then return end
  progress = 0
  -- All that is not in the set comes off first, so that a ring never takes the place of its fellow.
  local steps, missing = {}, {}
  for id, name in pairs(set.items) do missing[id] = name end
  for _, item in ipairs(bot:inventory()) do
    missing[item.id] = nil
    if item.equipped and not set.items[item.id] then table.insert(steps, 1, { bot.unequip, item }) end
    if set.items[item.id] and not item.equipped then table.insert(steps, { bot.equip, item }) end
  end
  for _, name in pairs(missing) do print("You do not carry " .. name .. ".") end
  local is_whole = next(missing) == nil
  for index, step in ipairs(steps) do
    local is_done, reason = step[1](bot, step[2])
    if not is_done then print(step[2].full_name .. ": " .. reason) end
    is_whole, progress = is_whole and is_done, index / #steps
  end
  progress = nil
  print((is_whole and "You wear %s." or "You wear a part of %s."):format(set.name))
end

plugin.tooltip(function(item)
  local names = {}
  for _, set in ipairs(sets) do names[#names + 1] = set.items[item.id] and set.name or nil end
  return #names > 0 and "In the set " .. table.concat(names, ", ") or nil
end)

local panel = plugin.panel("Equipment sets", function()
  local rows = {}
  for index, set in ipairs(sets) do
    rows[index] = { set.name, index <= 4 and "Ctrl+Shift+F" .. index or "", icon = set.icon, set = set }
  end
  return {
    #rows == 0 and ui.hint("Put on what you like, name it, and save it.") or ui.list(rows, function(row) wear(row.set) end),
    progress and ui.bar(progress, "Changing") or false,
    ui.field("The name of a set", typed, function(text) typed = text end, save),
    ui.row {
      ui.button("Save what I wear", typed:find("%S") and function() save(typed) end),
      ui.button("Forget", place_of(typed) and function() forget(typed) end),
    },
  }
end)

plugin.command("wear", "Put on a set; with no name, show or hide the sets", function(name)
  local set = sets[place_of(name)]
  if set then wear(set) elseif name == "" then panel.toggle() else print("There is no set " .. name .. ".") end
end)

for index = 1, 4 do
  plugin.hotkey("Ctrl+Shift+F" .. index, "Put on set " .. index, function()
    if sets[index] then wear(sets[index]) end
  end)
end
