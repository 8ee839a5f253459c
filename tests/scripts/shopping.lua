-- Buying, selling, stacks, packs, books and salvage.
local function carried(name)
  local found = {}
  for _, item in ipairs(bot:inventory()) do if item.name == name then found[#found + 1] = item end end
  return found
end

assert(bot:wares("Smith")[1].price == 240)
for _, ware in ipairs({ "Sack", "Journal", "Ust", "Healing Kit", "Helm" }) do assert(bot:buy("Smith", ware)) end
assert(bot:buy("Smith", "apple", { amount = 10 }))
assert(bot:sheet().pyreals == 500 - 24 - 12 - 12 - 30 - 60 - 24)
assert(select(2, bot:buy("Smith", "Long Sword", { amount = 2 })):find("too little money"))
assert(bot:sell("Smith", "Wand") and #carried("Wand") == 0 and bot:sheet().pyreals == 338 + 48)

assert(bot:split("Apple", 3))
local apples = carried("Apple")
assert(apples[1].count == 7 and apples[2].count == 3)
assert(bot:put(apples[2], "Sack") and bot:find(apples[2]).keeper == bot:find("Sack").id)
assert(bot:put(apples[1], apples[2], { amount = 2 }) and bot:find(apples[2]).count == 5)
assert(bot:put(apples[1], apples[2]) and #carried("Apple") == 1)
assert(bot:use("Apple") and bot:find("Apple").count == 9)
assert(bot:use_on("Healing Kit", bot:me()))
assert(not bot:use_on("Healing Kit", "Smith"))

assert(bot:equip("Helm") and bot:find("Short Sword").equipped)
assert(bot:inscribe("Helm", "Dented") and bot:examine("Helm").inscription == "Dented")
assert(bot:write("Journal", "Second") and bot:write("Journal", "", { page = 1 }))
assert(table.concat(bot:read("Journal")) == "Second")

assert(bot:loot("Chest") and bot:salvage("Ruby") and #carried("Ruby") == 0 and #carried("Salvage (1)") == 1)
assert(bot:wait_for("chat", 1, { containing = "You obtain 1 unit of Ruby (workmanship 5.00)." }))
assert(select(2, bot:salvage("Apple")) == "that cannot be salvaged")
