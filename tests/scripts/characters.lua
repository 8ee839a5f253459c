-- A bot makes a character, and stays who it was if the name is taken.
assert(bot:create_character("Ash the Younger"))
assert(bot:me().name == "Ash the Younger")
local made, why = bot:create_character("ASH")
assert(not made and why:find("the name is taken"), why)
assert(bot:me().name == "Ash the Younger")

bot:log_out()
local elder = assert(login("ash", { character = "ash" }))
assert(elder:me().name == "Ash")
assert(select(2, login("ash", { password = "wrong" })):find("password"))
