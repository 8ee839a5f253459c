-- Ten minutes of hunting, with monsters that come back, and then a spell home.
assert(bot:use("Portal to the Crypt"))
assert(select(2, bot:attack("Portal")) == "that cannot be attacked")
local looted, kit = 0, #bot:inventory()
while now() < 600 do
  local monster = bot:nearby("monster")[1]
  if monster then
    looted = looted + #assert(bot:loot(assert(bot:attack(monster))))
  else
    bot:sleep(1)
  end
end
-- Each has a ruby, and ten pyreals that join the bot's own.
local kills = looted // 2
assert(kills >= 30 and #bot:inventory() == kills + kit and bot:sheet().pyreals == 500 + 10 * kills, kills)
assert(bot:cast("lifestone recall"))
assert(bot:me().cell == "0xA9B40019" and bot:find("Wand").equipped)
assert(select(2, bot:cast("Frost Bolt")):find("spell book"))
