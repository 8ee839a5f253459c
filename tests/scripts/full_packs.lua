-- Nothing is sent that would need more room than there is. ACE loses the item, and the sandbox fails the test.
bot:command("@ci buckler")
bot:command("@ci bow")
assert(bot:wait_for("object", 1, { containing = "created" }))
bot:sleep(0.5)
assert(bot:equip("Buckler"))
bot:command("@ci ruby 200")
bot:sleep(0.5)
local count = #bot:inventory()

assert(select(2, bot:unequip("Buckler")) == "there is no room for the Buckler")
assert(select(2, bot:split("Pyreal", 1)) == "there is no room for the Pyreal")
assert(select(2, bot:cast("Heal Self I")):find("no room"))

-- With one free place, a bow cannot displace both the sword and the buckler. Neither comes off.
assert(bot:drop("Ruby"))
assert(select(2, bot:equip("Bow")):find("no room"))
assert(bot:find("Short Sword").equipped and bot:find("Buckler").equipped)

-- Of two moves at once, the second finds the place promised to the first.
together(function() assert(bot:unequip("Buckler")) end, function()
  assert(select(2, bot:unequip("Short Sword")) == "there is no room for the Short Sword")
end)

-- A side pack takes what the main pack cannot.
assert(bot:drop("Ruby") and bot:buy("Smith", "Sack"))
assert(bot:equip("Buckler") and bot:equip("Bow"))
assert(not bot:find("Short Sword").equipped and not bot:find("Buckler").equipped and #bot:inventory() == count - 1)
assert(bot:unequip("Bow"))
bot:command("@ci ruby 200")
assert(bot:equip("Wand") and bot:sleep(0.2) and bot:command("@ci ruby") and bot:sleep(0.2))
assert(bot:unequip("Wand") and bot:find("Wand").keeper == bot:find("Sack").id)
