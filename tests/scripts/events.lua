-- A script hears the same events as the window's panels.
local function next_event(kind, text) return assert(bot:wait_for(kind, 1, { containing = text })) end
local wand = bot:find("Wand")
while bot:wait_for("inventory", 0) do end
assert(bot:cast("Strength Self I"))
local moved = next_event("inventory", wand.id)
assert(moved.equipped and moved.keeper == bot:me().id and bot:find(moved).name == "Wand")
assert(next_event("enchantment").change == "added")
assert(next_event("vital", "mana").max == 100)

assert(bot:examine("Wand") and next_event("appraisal").object == wand.id)
assert(bot:wares("Smith") and next_event("interaction", "vendor").change == "opened")

local birch = assert(login("birch"))
assert(bot:trade("open", "Birch") and birch:trade("offer", "Wand"))
assert(next_event("trade", "opened").partner == birch:me().id)
assert(next_event("trade", "offered").by == birch:me().id)
assert(bot:trade("close") and bot:friend("Birch") and next_event("social", "friends"))

assert(bot:equip("Short Sword") and bot:use("Portal to the Crypt"))
local robber = bot:find("Grave Robber")
assert(bot:attack(robber))
local blow = next_event("damage", "taken")
assert(blow.name == "Grave Robber" and blow.points == 4 and blow.kind == "Bludgeon")
assert(next_event("object", "died").object == robber.id and next_event("kill").text:find("Grave Robber"))
