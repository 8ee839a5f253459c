-- Makes the rounds of the sandbox's town: through the inn, upstairs in the house, and behind the cottage's door.
-- Elsewhere, give it the places to visit, each as a name, /loc text or map coordinates.
--   botctl run patrol.lua [ROUNDS [PLACE...]]
local posts = {
  { "the inn", "Innkeeper" },
  { "the upper floor", "0xA9B4010B [106 61 97.2]" },
  { "the cottage", "Chest" },
  { "the well", "0xA9B40019 [79 19 94]" },
}
if arg[2] then
  posts = {}
  for index = 2, #arg do table.insert(posts, { arg[index], arg[index] }) end
end

for round = 1, tonumber(arg[1]) or 1 do
  for _, post in ipairs(posts) do
    local name, place = table.unpack(post)
    assert(bot:walk_to(place))
    bot:say("All is well at " .. name .. ".")
    bot:sleep(2)
  end
  print(("round %d done after %.0f s"):format(round, now()))
end
