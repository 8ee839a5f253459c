-- A bot makes a character, and stays who it was if the name is taken.
assert(bot:create_character("Ash the Younger"))
assert(bot:me().name == "Ash the Younger")
local made, why = bot:create_character("ASH")
assert(not made and why:find("the name is taken"), why)
assert(bot:me().name == "Ash the Younger")

assert(bot:create_character("Fern", { heritage = "hillfolk", gender = "female", profession = "mage" }))
assert(bot:sheet().traits.Focus == 100 and bot:me().pos[2] > 70)
assert(bot:delete_character("Ash the Younger") and not bot:switch_character("Ash the Younger"))
for _, character in ipairs(bot:characters()) do assert(character.deleted == (character.name == "Ash the Younger")) end
assert(bot:restore_character("Ash the Younger") and bot:switch_character("Ash the Younger"))

bot:log_out()
local elder = assert(login("ash", { character = "ash" }))
assert(elder:me().name == "Ash")
assert(select(2, login("ash", { password = "wrong" })):find("password"))
