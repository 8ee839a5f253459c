-- The server is busy for a moment after an item or a portal is taken, and a bot waits that out.
assert(bot:drop("Wand") and bot:pick_up("Wand"))
local began = now()
assert(bot:drop("Wand") and now() - began > 0.5)
assert(bot:pick_up("Wand") and bot:use("Lifestone"))
assert(bot:put("Wand", bot:me()), "it is there already")
assert(bot:use("Portal to the Crypt") and bot:use("Portal to the Town"))
