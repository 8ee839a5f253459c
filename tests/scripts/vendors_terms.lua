-- A vendor may take another currency, and leaves it to the client to keep to what it buys.
assert(bot:command("@create quartermaster") and bot:command("@ci token 10") and bot:command("@ci crown"))
bot:sleep(1)
local price = bot:wares("Quartermaster")[1].price
assert(bot:buy("Quartermaster", "Apple") and bot:find("Warden's Token").count == 10 - price)
assert(bot:sheet().pyreals == 500)
assert(select(2, bot:buy("Quartermaster", "Apple", { amount = 20 })):find("too little money"))

-- Tokens that come while the shop is open count too.
assert(bot:command("@ci token 100"))
bot:sleep(0.5)
assert(bot:buy("Quartermaster", "Apple", { amount = 20 }))

assert(select(2, bot:sell("Smith", "Robber's Crown")) == "this vendor will not buy the Robber's Crown")
