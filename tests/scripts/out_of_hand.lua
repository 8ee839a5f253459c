-- Nothing is asked that retail's client could not ask, and that ACE would note in its log.
for _, fixture in ipairs({ "Lifestone", "Smith" }) do
  assert(select(2, bot:pick_up(fixture)) == "that cannot be picked up")
end

assert(bot:buy("Smith", "Apple") and bot:buy("Smith", "Healing Kit") and bot:open("Chest"))
local apple = bot:find("Apple")
assert(bot:put(apple, "Chest"))
assert(select(2, bot:use(apple)) == "that is not carried")
assert(select(2, bot:use_on("Healing Kit", apple)) == "that is not carried")

assert(bot:fellowship("found", "Alone"))
assert(select(2, bot:fellowship("recruit", "Smith")) == "that needs another player")
for _, nobody in ipairs({ "Smith", bot:me() }) do
  assert(select(2, bot:trade("open", nobody)) == "that needs another player")
  assert(select(2, bot:swear(nobody)) == "that needs another player")
end
