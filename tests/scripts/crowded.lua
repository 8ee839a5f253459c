-- A bot finds its way out from inside a creature, where one that gives chase on ACE can put it.
assert(bot:use("Portal to the Crypt"))
local robber = bot:find("Grave Robber")
assert(bot:attack(robber) and bot:walk_to(robber.location))
bot:sleep(50)
assert(bot:find("Grave Robber").distance < 0.6, "it has come back where the bot stands")
assert(bot:walk_to("Portal to the Town", { within = 3 }))
