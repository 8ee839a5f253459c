-- Takes the portal to the crypt, hunts there, loots each corpse, and comes home.
--   botctl run hunter.lua [KILLS]
local wanted, kills = tonumber(arg[1]) or 3, 0

assert(bot:equip("Sword"))
assert(bot:use("Portal to the Crypt"))

while kills < wanted do
  local monster = bot:nearby("monster")[1]
  local corpse = monster and bot:attack(monster)
  if corpse then kills = kills + 1 else bot:sleep(5) end
  if type(corpse) == "table" then
    for _, item in ipairs(bot:loot(corpse) or {}) do
      print("looted " .. item.name .. " from " .. corpse.name)
    end
  end
end

assert(bot:use("Portal to the Town"))
print(("home with %d items after %.0f s"):format(#bot:inventory(), now()))
