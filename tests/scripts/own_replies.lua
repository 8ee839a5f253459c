-- Each command takes only its own replies and refusals, whatever else is under way.
assert(bot:wares("Smith"))
local before = bot:sheet().pyreals
together(function()
  assert(select(2, bot:tell("Nobody", "Hello")) == "the server refused: That player is not available.")
end, function()
  assert(bot:buy("Smith", "Apple"))
end, function()
  assert(select(2, bot:tell("Nobody", "Hello again")):find("not available"))
end, function()
  assert(bot:use("Lifestone"))
end)
assert(bot:find("Apple").count == 1 and bot:sheet().pyreals == before - 3)

-- Two appraisals at once both come.
local began, seen = now(), {}
together(function() seen.sword = assert(bot:examine("Short Sword")) end,
         function() seen.wand = assert(bot:examine("Wand")) end)
assert(seen.sword.facts[1][2] == "40" and seen.wand.facts[1][2] == "60" and now() - began < 1)

-- The same purchase, asked for three times at once, is made three times.
local function buy() assert(bot:buy("Smith", "Ust")) end
assert(bot:wares("Smith"))
together(buy, buy, buy)
assert(bot:sheet().pyreals == before - 3 - 3 * 12)
