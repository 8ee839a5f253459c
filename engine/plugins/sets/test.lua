local function worn()
  local ids = {}
  for _, item in ipairs(bot:inventory()) do ids[#ids + 1] = item.equipped and item.id or nil end
  table.sort(ids)
  return table.concat(ids, " "), ids
end

test("a whole suit is put on again, after a new login too", { veteran = true }, function()
  local suit, ids = worn()
  screen.enter("The name of a set", "Armour")
  for index = 1, 8 do assert(bot:unequip(ids[index])) end
  local light = worn()
  screen.fill("The name of a set", "Light")
  screen.click("Save what I wear")
  assert(screen.tooltip(ids[1]) == "In the set Armour" and screen.tooltip(ids[9]) == "In the set Armour, Light")

  screen.restart()
  screen.click("Armour")
  bot:sleep(20)
  assert(worn() == suit and screen.chat():find("You wear Armour"))
  screen.press("Ctrl+Shift+F2")
  bot:sleep(20)
  assert(worn() == light)
end)

test("what is missing is named, and the rest is done", function()
  screen.enter("The name of a set", "Melee")
  assert(bot:equip("Wand"))
  assert(bot:drop("Short Sword"))
  assert(bot:command("/wear melee"))
  bot:sleep(5)
  assert(screen.chat():find("You do not carry Short Sword") and worn() == "")
  screen.click("Forget")
  assert(#screen.rows() == 0)
end)

test("nothing is changed with no leave to act", { refuse = { "act" } }, function()
  screen.enter("The name of a set", "Melee")
  assert(bot:equip("Wand"))
  screen.click("Melee")
  bot:sleep(5)
  assert(bot:find("Wand").equipped and screen.chat():find("Nothing was changed"))
end)
