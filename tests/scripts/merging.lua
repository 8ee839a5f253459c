-- ACE merges stacks only when it is asked to, and refuses some items in the middle of a chest.
local function counts(name)
  local found = {}
  for _, item in ipairs(bot:inventory()) do if item.name == name then found[#found + 1] = item.count or 1 end end
  table.sort(found)
  return table.concat(found, " ")
end
local function heap()
  assert(bot:move(1))
  assert(bot:command("@create bones"))
  bot:sleep(1)
  return bot:find("Heap of Bones")
end

assert(bot:loot(heap()))
assert(counts("Pyreal") == "550" and counts("Apple") == "60" and counts("Warden's Signet") == "1")

-- The second signet is refused, and what lies after it is still taken. A stack holds 100 apples.
local second = heap()
bot:loot(second)
assert(counts("Pyreal") == "600" and counts("Apple") == "20 100" and counts("Warden's Signet") == "1")
local left = assert(bot:open(second))
assert(#left == 1 and left[1].name == "Warden's Signet")

assert(bot:split("Lead Scarab", 2) and counts("Lead Scarab") == "2 3")
for _, item in ipairs(bot:inventory()) do if item.name == "Lead Scarab" and item.count == 2 then assert(bot:drop(item)) end end
assert(bot:pick_up(bot:nearby("item")[1]) and counts("Lead Scarab") == "5" and #bot:nearby("item") == 0)
