-- Takes a portal to a dungeon, hunts there, loots each corpse, and comes home. The usual names are the sandbox's.
--   botctl run hunter.lua [KILLS [WEAPON [PORTAL_THERE [PORTAL_HOME]]]]
local wanted = tonumber(arg[1]) or 3
local weapon = arg[2] or "Sword"
local portal_there = arg[3] or "Portal to the Crypt"
local portal_home = arg[4] or "Portal to the Town"
local kills = 0

assert(bot:equip(weapon))
assert(bot:use(portal_there))

while kills < wanted do
  local monster = bot:nearby("monster")[1]
  local corpse = monster and bot:attack(monster)
  if corpse then kills = kills + 1 else bot:sleep(5) end
  if type(corpse) == "table" then
    for _, item in ipairs(bot:loot(corpse) or {}) do
      print("looted " .. item.name .. " from " .. corpse.name)
    end
  end
  -- Each death can cost items and skill, so one is enough.
  assert(not bot:wait_for("died", 0), "the hunter has died")
end

assert(bot:use(portal_home))
print(("home with %d items after %.0f s"):format(#bot:inventory(), now()))
