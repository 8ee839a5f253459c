-- Handlers hear every event, and take none from wait_for.
local birch = assert(login("birch"))
local heard, answered = {}, 0
local remove = bot:on({ "tell", "speech" }, function(event) heard[#heard + 1] = event.text end)
bot:on("tell", function(event)
  bot:sleep(1)
  assert(bot:tell(event.from, "heard " .. event.text))
  answered = answered + 1
end)
birch:say("one")
birch:tell("Ash", "two")
birch:tell("Ash", "three")
assert(bot:wait_for({ "damage", "tell", "speech" }, 5).text == "one")
assert(bot:wait_for({ "damage", "tell" }, 5).text == "two")
assert(birch:wait_for("tell", 5).text == "heard two" and birch:wait_for("tell", 5).text == "heard three")
assert(table.concat(heard, " ") == "one two three")
remove()
remove()
birch:tell("Ash", "four")
bot:sleep(3)
assert(#heard == 3 and answered == 3)
assert(not bot:wait_for({ "damage", "died" }, 1) and not bot:wait_for({}, 1))

-- The loser of a race is stopped.
local winner, slept = race(function() bot:walk_to("Chest") end, function() return bot:sleep(2) end)
assert(winner == 2 and slept == true)
bot:sleep(1)
local stopped_at = bot:me().location
bot:sleep(1)
assert(bot:me().location == stopped_at and bot:find("Chest").distance > 5)

assert(run_until(function() return bot:find("Innkeeper").distance < 12 end, function() bot:walk_to("Innkeeper") end))
assert(bot:find("Innkeeper").distance > 11)
local has_held, result = run_until(function() return false end, function() return bot:walk_to("Innkeeper") end)
assert(has_held == false and result == true)
