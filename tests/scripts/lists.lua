-- Verbs over lists, and what tidies the packs.
local function carried(name)
  local found = {}
  for _, item in ipairs(bot:inventory()) do if item.name == name then found[#found + 1] = item end end
  return found
end

local before = bot:me()
assert(bot:buy("Smith", { "Helm", "Journal", "Ust" }) and bot:buy("Smith", "Apple", { amount = 9 }))
assert(bot:me().free_slots == before.free_slots - 4 and bot:me().burden > before.burden and before.capacity > 0)
local ware = assert(bot:examine("Long Sword"))
assert(ware.properties.int.Value > 0 and #ware.facts > 0 and ware.wcid == bot:wares("Smith")[1].wcid)

assert(select(2, bot:sell("Smith", { "Helm", "Dragon" })):find("Dragon") and #carried("Helm") == 1)
assert(bot:sell("Smith", {}) and bot:sell("Smith", { "Helm", bot:find("Journal"), "Helm" }))
assert(#carried("Helm") + #carried("Journal") == 0)

assert(bot:split("Apple", 2) and bot:split("Apple", 3) and #carried("Apple") == 3)
assert(bot:merge_stacks() and #carried("Apple") == 1 and bot:find("Apple").count == 9)
assert(bot:drop({ "Wand", "Apple" }) and #carried("Wand") + #carried("Apple") == 0)
assert(bot:pick_up({ "Wand", "Apple" }) and #carried("Wand") + #carried("Apple") == 2)

assert(#bot:components() > 0)

local birch = assert(login("birch"))
assert(bot:walk_to("Birch") and bot:give("Apple", "Birch", { amount = 4 }))
assert(bot:find("Apple").count == 5 and birch:find("Apple").count == 4)
assert(bot:trade("open", "Birch") and #bot:trade("offer", { "Apple", "Wand" }).ours == 2 and bot:trade("close"))

-- Walls hide what the server still tells of.
assert(bot:can_see("Birch") == true and bot:can_see("Chest") == false)
assert(#bot:nearby("container") > #bot:nearby("container", { in_sight = true }))

assert(bot:open("Chest") and bot:put({ "Wand", "Ust" }, "Chest"))
local contents = assert(bot:open("Chest"))
assert(#contents == 3 and bot:can_see("Chest"))
assert(#bot:loot("Chest", { min_value = 1000000 }) + #bot:loot("Chest", { items = {} }) == 0)
assert(#bot:loot("Chest", { matching = "no such thing" }) == 0)
local taken = assert(bot:loot("Chest", { filter = function(item) return bot:examine(item).name == "Ruby" end }))
assert(#taken == 1 and #carried("Ruby") == 1 and #bot:open("Chest") == 2)
assert(bot:loot("Chest", { matching = "WAND" })[1].name == "Wand" and bot:open("Chest")[1].name == "Ust")
