-- Ten minutes of hunting, with monsters that come back, and then a spell home.
assert(bot:use("Portal to the Crypt"))
assert(select(2, bot:attack("Portal")) == "that cannot be attacked")
local rubies, kit = 0, #bot:inventory()
while now() < 600 do
  local monster = bot:nearby("monster")[1]
  if monster then
    rubies = rubies + #assert(bot:loot(assert(bot:attack(monster))))
  else
    bot:sleep(1)
  end
end
assert(rubies >= 30 and #bot:inventory() == rubies + kit, rubies)
assert(bot:cast("lifestone recall"))
assert(bot:me().cell == "0xA9B40019" and bot:find("Wand").equipped)
assert(select(2, bot:cast("Frost Bolt")):find("spell book"))
