-- Numbers as Lua makes them.
local coins = bot:find("Pyreal")
assert(bot:split(coins, coins.count / 2) and bot:find(coins).count == 250)
assert(select(2, pcall(bot.split, bot, coins, 2.5)):find("expected a whole number"))
assert(select(2, pcall(bot.wait_for, bot, "tell", 0 / 0)):find("not a number"))
assert(#bot:nearby(nil, { within = math.huge }) == #bot:nearby())

local birch = assert(login("birch"))
together(
  function() assert(bot:wait_for("tell", math.huge)) end,
  function() assert(birch:sleep(90) and birch:tell("Ash", "at last")) end)

local long, sum = {}, 0
for index = 1, 300000 do long[index], long["k" .. index] = index, index end
for _, value in pairs(long) do sum = sum + value end
assert(sum == 300000 * 300001)
