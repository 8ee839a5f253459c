-- A spell interrupts a fight, and the weapon is taken back after it.
local function is_hurt() return bot:me().health < 1 end
assert(bot:use("Portal to the Crypt") and #bot:attackers() == 0)
local robber = bot:nearby("monster")[1]
local began = now()
together(function()
  assert(bot:attack(robber, { power = 0.1 }).kind == "corpse")
end, function()
  assert(bot:wait_for("damage", 60))
  repeat bot:sleep(0.1) until is_hurt()
  assert(bot:attackers()[1].id == robber.id and #bot:attackers() == 1 and bot:me().combat_mode == "melee")
  assert(bot:cast("Heal Self I") and bot:find("Wand").equipped)
end)
assert(now() - began < 60 and bot:find("Short Sword").equipped and #bot:attackers() == 0)

-- So it is when the attack is given up for the spell, and begun again.
robber = bot:nearby("monster")[1]
assert(run_until(function() return #bot:attackers() > 0 end, function() bot:attack(robber, { power = 0.1 }) end))
assert(bot:cast("Heal Self I") and bot:cast("Strength Self I"))
assert(bot:attack(robber) and bot:find("Short Sword").equipped)

-- A wand that the script chose itself stays in the hand.
assert(bot:equip("Wand"))
assert(select(2, bot:attack(bot:nearby("monster")[1])):find("a wand cannot strike"))
