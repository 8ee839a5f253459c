-- A fight goes on until its own target is dead, whatever else the bot kills meanwhile.
assert(bot:use("Portal to the Crypt"))
local target, other = table.unpack(bot:nearby("monster"))
assert(bot:walk_to(target))
local corpse
together(function() corpse = assert(bot:attack(target)) end, function()
  assert(bot:wait_for("damage").direction == "dealt")
  bot:command("@smite " .. other.id)
  assert(bot:wait_for("kill", 1))
  assert(bot:find(target), "the target is still standing")
end)
assert(not bot:find(target) and corpse.location == target.location)
