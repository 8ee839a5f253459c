-- Slides along the inn's front wall and in at its door, and changes weapons.
bot:move(2)
assert(bot:equip("Wand"))
assert(bot:equip("Short Sword"))
assert(bot:use("Innkeeper"))
