-- What is sold, given, dropped, traded or salvaged is never guessed at.
local birch = assert(login("birch"))
assert(bot:buy("Smith", "Long Sword") and bot:buy("Smith", "Ust") and bot:trade("open", "Birch"))
local partings = {
  sell = function(item) return bot:sell("Smith", item) end,
  give = function(item) return bot:give(item, "Smith") end,
  drop = function(item) return bot:drop(item) end,
  put = function(item) return bot:put(item, "Smith") end,
  offer = function(item) return bot:trade("offer", item) end,
  salvage = function(item) return bot:salvage(item) end,
  use_on = function(item) return bot:use_on("Ust", item) end,
}
local carried, wielded, spare = #bot:inventory(), bot:find("Short Sword"), bot:find("Long Sword")
for verb, part in pairs(partings) do
  local _, why = part("Sword")
  assert(why:find("Short Sword (" .. wielded.id .. ", equipped)", 1, true) and why:find(spare.id), verb .. ": " .. why)
  assert(select(2, part("Short")):find("name it in full"), verb)
  assert(select(2, part("Wan")):find("there is no"), verb)
end
assert(#bot:inventory() == carried and #bot:trade("show").ours == 0 and bot:trade("close"))

-- Nor is who gets it, or what is bought.
assert(select(2, bot:give("Wand", "Irch")):find("there is no") and select(2, bot:put("Wand", "Irch")):find("there is no"))
assert(not bot:buy("Smith", "Appl") and not bot:buy("Smith", " "))
for _, ware in ipairs(bot:wares("Smith")) do
  if ware.name == "Apple" then assert(bot:buy("Smith", ware)) end
end
assert(bot:find("Apple").keeper == bot:me().id)

-- Of things that are alike, the one in the hand is kept. Named in full, it goes.
assert(bot:command("@ci sword") and bot:sleep(0.2))
assert(bot:drop("short") and bot:find(wielded).equipped)
assert(bot:give("short sword", "Birch") and birch:sleep(0.2) and birch:find(wielded).keeper == birch:me().id)
