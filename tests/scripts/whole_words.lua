-- What is used up or written over is not chosen by a fragment of a word.
assert(bot:buy("Smith", "Apple") and bot:buy("Smith", "Journal"))
assert(select(2, bot:use("Appl")):find("there is no") and bot:find("Apple"))
assert(select(2, bot:write("Journ", "Mine")):find("there is no"))
assert(select(2, bot:inscribe("Wan", "Mine")):find("there is no"))
assert(bot:use("apple"))
local _, why = bot:use("Short")
assert(not why or not (why:find("in full") or why:find("there is no")), why)
assert(bot:use("Innkeep"))
